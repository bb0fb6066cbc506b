{# Every measure of a rule, from four counts: n baskets hold the whole rule, a its antecedent, c its consequent,
   and there are total baskets in all, where one basket counts as `unit`.
   A measure whose divisor is 0 is NULL. docs/views.md explains each. #}

{% macro confidence(n, a) %}{{ float(n) }} / {{ a }}{% endmacro %}

{% macro lift(n, a, c, total) %}{{ float(n) }} * {{ total }} / ({{ float(a) }} * {{ c }}){% endmacro %}

{% macro measures(n, a, c, total, unit=1) %}
{% set fn, fa, fc, ft = float(n), float(a), float(c), float(total) %}
{# n × total − a × c, which is 0 when the two sides are independent. Exact, because its terms nearly cancel. #}
{% set excess = excess_of(n, total, a, c) %}
{% set not_a, not_c = "(%s - %s)" % (total, a), "(%s - %s)" % (total, c) %}
{% set only_a, only_c, either = "(%s - %s)" % (a, n), "(%s - %s)" % (c, n), "(%s + %s - %s)" % (a, c, n) %}
    {{ fn }} / {{ total }} as support,
    {{ confidence(n, a) }} as confidence,
    {{ lift(n, a, c, total) }} as lift,
    {{ excess }} / ({{ ft }} * {{ total }}) as leverage,
    {{ fa }} * {{ not_c }} / nullif({{ ft }} * {{ only_a }}, 0) as conviction,
    {{ fa }} / {{ total }} as coverage,
    {{ fn }} / {{ either }} as jaccard,
    {{ n }} / ({{ root(a) }} * {{ root(c) }}) as cosine,
    ({{ fn }} / {{ a }} + {{ fn }} / {{ c }}) / 2 as kulczynski,
    abs({{ fa }} - {{ c }}) / {{ either }} as imbalance,
    {{ excess }} / nullif({{ fa }} * {{ not_c }}, 0) as certainty,
    {{ fn }} * ({{ total }} - {{ either }}) / nullif({{ float(only_a) }} * {{ only_c }}, 0) as odds_ratio,
    {{ excess }} / nullif({{ root(a) }} * {{ root(c) }} * {{ root_of_rest(a, total) }} * {{ root_of_rest(c, total) }}, 0) as phi,
    {{ excess }} * {{ excess }} * {{ total }} / nullif({{ fa }} * {{ c }} * {{ not_a }} * {{ not_c }} * {{ unit }}, 0) as chi_squared,
    {{ excess }} / nullif({{ larger(fn ~ " * " ~ not_a, fa ~ " * " ~ only_c) }}, 0) as zhang
{%- endmacro %}
