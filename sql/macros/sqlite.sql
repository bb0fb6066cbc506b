{# SQLite's spellings of the macros in duckdb.sql. They need none of its optional math functions. #}

{# A product that would overflow becomes a float by itself. #}
{% macro excess_of(n, total, a, c) %}cast({{ n }} * {{ total }} - {{ a }} * {{ c }} as double precision){% endmacro %}

{# Stored beside each itemset's count. #}
{% macro root(count) %}{{ count }}_root{% endmacro %}
{% macro root_of_rest(count, total) %}{{ count }}_rest_root{% endmacro %}

{% macro items_of(itemset) %}{{ itemset }}.items{% endmacro %}

{% macro each_item(items, name) %}json_each({{ items }}) as {{ name }}{% endmacro %}

{% macro larger(one, other) %}max({{ one }}, {{ other }}){% endmacro %}
