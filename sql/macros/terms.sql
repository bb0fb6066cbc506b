{# How a number gives terms. A bin has no peak, and holds its numbers fully. #}

{% macro _risen(number, start, end) %}floor(({{ number }} - {{ start }}) / ({{ end }} - {{ start }}) * {{ FULL }} + 0.5){% endmacro %}

{# A number's membership of a term, from 0 to FULL. What one term loses, its neighbour gains. #}
{% macro membership(number) -%}
case
    when {{ number }} < low or {{ number }} >= high then 0
    when {{ number }} < peak then coalesce({{ _risen(number, "low", "peak") }}, {{ FULL }})
    else coalesce({{ FULL }} - {{ _risen(number, "peak", "high") }}, {{ FULL }})
end::integer
{%- endmacro %}

{# A double without a needless ".0". #}
{% macro spelt_number(number) %}regexp_replace(({{ number }} + 0.0)::varchar, '\.0$', ''){% endmacro %}
