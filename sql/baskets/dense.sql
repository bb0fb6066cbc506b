-- Each distinct basket as a sorted list of its items. Its weight is the number of baskets that equal it.
{% set last = (item_count - 1) // WORD %}
{% set item = "(item - first_item)" if scope.is_split else "item" %}
with masks as (
    select
        {% for word in range(last + 1) %}
        bit_or({{ bit_in_word(item, word) }}) as mask_{{ word }}{{ "," if not loop.last }}
        {%- endfor %}{{ carried(scope, "first_item", is_wanted(scope, "bit_or(named)") ~ " as is_marked") }}
    from {{ lines }}{{ " where part = " ~ part if parts > 1 }}
    group by {{ basket }}
),

merged as (
    select
        list_concat(
            {% for word in range(last + 1) %}
            list_filter(
                range({{ WORD * word }}, {{ [WORD * word + WORD, item_count] | min }})::integer[],
                lambda item: mask_{{ word }} & (1::bigint << (item % {{ WORD }})) <> 0
            ){{ "," if not loop.last }}
            {% endfor %}
        ) as items,
        count(*){{ " * if(is_marked, 1, -1)" if scope.wanted }} as weight{{ carried(scope, "first_item") }}
    from masks
    group by {{ each("mask_#", 0, last) }}{{ carried(scope, "first_item", "is_marked") }}
)

select {{ "list_transform(items, lambda item: item + first_item) as " if scope.is_split }}items, weight from merged
