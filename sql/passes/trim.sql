{# The threshold has risen: the condition on the itemsets that no longer reach it. #}
{{ "least(count, marked)" if scope.wanted else "count" }} < {{ needed(scope) }}
