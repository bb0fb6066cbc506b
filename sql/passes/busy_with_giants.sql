{# The end of busy_slots.sql, where each pair has its own slot and the giant baskets were left out of the tallies. #}
{% set together -%}
{% for block in range(giant_blocks) %}{{ bits_set("x.word_%d_# & y.word_%d_#" % (block, block)) }}{{ " + " if not loop.last }}{% endfor %}
{%- endset %}
{% set least = "x.needed" if scope.is_split else scope.min_count %}
held as not materialized (
    -- For each item: which giants hold it, and how many.
    select
        item, coalesce(sum({{ bits_set("word_#") }}), 0)::integer as giants{{ carried(scope, needed(scope, "any_value(segment_id)") ~ " as needed") }},
        {% for block in range(giant_blocks) %}
        {{ words("coalesce(bit_or(word_#) filter (block = %d), 0) as word_%d_#" % (-1 - 2 * block, block)) }}{{ "," if not loop.last }}
        {% endfor %}
    from {{ items }}
    left join (select * from {{ giants }} where weight > 0) using (item)
    group by item
)

select slot
from (select *, {{ pair_in_slot() }} from tallies) as pair
join held as x on x.item = pair.root
join held as y on y.item = pair.item
where case when tally + least(x.giants, y.giants) >= {{ least }} then tally + {{ together }} >= {{ least }} end
union
select {{ slot(slots, "y.item") }}
from (select *, {{ first_slot(slots, "item") }} as first_slot from held as x where giants >= {{ least }}) as x
join (select * from held where giants >= {{ scope.min_count }}) as y on y.item < x.item
where {{ together }} >= {{ least }}
