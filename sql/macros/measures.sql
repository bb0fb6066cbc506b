{# Every measure of a rule. docs/views.md explains each. #}

{% macro confidence(n, a) %}{{ float(n) }} / {{ a }}{% endmacro %}

{% macro lift(n, a, c, total) %}{{ float(n) }} * {{ total }} / ({{ float(a) }} * {{ c }}){% endmacro %}

{# What the measures are made of, as floats: n baskets hold the whole rule, a its antecedent and c its consequent,
   out of a total in which one basket counts as `unit`. The excess, n × total − a × c, is 0 where the sides are
   independent. It is worked out exactly, because its terms nearly cancel. #}
{% macro ingredients(n, a, c, total, unit) -%}
{{ float(n) }} as n, {{ float(a) }} as a, {{ float(c) }} as c, {{ float(total) }} as total, {{ unit }} as unit,
        {{ excess_of(n, total, a, c) }} as excess,
        {{ root(a) }} * {{ root(c) }} as root_of_both,
        {{ root_of_rest(a, total) }} * {{ root_of_rest(c, total) }} as root_of_neither
{%- endmacro %}

{# One whose divisor is 0 is NULL. #}
{% macro measures() %}
    n / total as support,
    {{ confidence("n", "a") }} as confidence,
    {{ lift("n", "a", "c", "total") }} as lift,
    excess / (total * total) as leverage,
    a * (total - c) / nullif(total * (a - n), 0) as conviction,
    a / total as coverage,
    n / (a + c - n) as jaccard,
    n / root_of_both as cosine,
    (n / a + n / c) / 2 as kulczynski,
    abs(a - c) / (a + c - n) as imbalance,
    excess / nullif(a * (total - c), 0) as certainty,
    n * (total - a - c + n) / nullif((a - n) * (c - n), 0) as odds_ratio,
    excess / nullif(root_of_both * root_of_neither, 0) as phi,
    excess * excess * total / nullif(a * c * (total - a) * (total - c) * unit, 0) as chi_squared,
    excess / nullif({{ larger("n * (total - a)", "a * (c - n)") }}, 0) as zhang
{%- endmacro %}
