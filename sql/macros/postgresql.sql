{# PostgreSQL's spellings of the macros in duckdb.sql. #}

{# numeric is slow, so it is kept for counts whose products may pass 64 bits. #}
{% macro excess_of(n, total, a, c) -%}
case
        when {{ total }} < 3e9::bigint then ({{ n }} * {{ total }} - {{ a }} * {{ c }})::float8
        else ({{ n }}::numeric * {{ total }} - {{ a }}::numeric * {{ c }})::float8
    end
{%- endmacro %}

{# The planner would count the same filter twice, and spend longer on the order of the joins than on running them. #}
{% macro looked_up(narrowed, table) %}{{ table }}{% endmacro %}

{% macro items_of(itemset) %}coalesce({{ itemset }}.items, string_to_array({{ itemset }}.label, ', ')){% endmacro %}
