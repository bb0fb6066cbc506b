{# The counts of the wanted itemsets found so far. #}
{% for table in tables %}
select {{ "" if scope.is_split else "0 as " }}segment_id, count from {{ table }} where {{ is_wanted(scope) }}{{ " union all" if not loop.last }}
{% endfor %}
