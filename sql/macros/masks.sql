{# In the search from the top, a set is a mask: a bit for each class of items, in as many words as that takes. #}
{% from "macros/counts.sql" import each %}

{% macro mask(width, pattern, separator=", ") %}{{ each(pattern, 0, width - 1, separator) }}{% endmacro %}

{% macro size_of(width, word) %}({{ mask(width, "bit_count(" ~ word ~ ")::smallint", " + ") }}){% endmacro %}

{% macro is_empty(width, word) %}({{ mask(width, "(" ~ word ~ ")", " | ") }}) = 0{% endmacro %}

{# Each set of a relation with the columns id and items, if all its items lead their classes. #}
{% macro masks_of(width, sets, bits) -%}
select id, {{ mask(width, "bit_or(bit_#) as set_#") }}
    from (select id, unnest(items) as item from {{ sets }})
    join {{ bits }} using (item)
    group by id
    having bool_and(is_leader)
{%- endmacro %}
