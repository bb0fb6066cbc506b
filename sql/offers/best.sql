-- Walk the tree with every basket. At each node reached, the basket's commoner items may lead further.
with reached_0 as (
    select number, 0 as node, len(items) + 1 as place, true as is_inner from {{ baskets }}
),

{% for step in range(1, depth + 1) %}
reached_{{ step }} as materialized (
    select number, branch.node, place, branch.is_inner
    from (
        select number, node, unnest(ahead) as item, generate_subscripts(ahead, 1) as place
        from (select number, node, items[:place - 1] as ahead from reached_{{ step - 1 }} join {{ baskets }} using (number) where is_inner)
    ) as step
    join {{ branches }} as branch on branch.parent = step.node and branch.item = step.item
),

{% endfor %}
offered as (
    select number, min(offer) as offer, min(held_as) as held_as
    from ({{ each("select number, node from reached_#", 1, depth, " union all ") }})
    join {{ offers }} using (node)
    group by number, item
),

ranked as (
    select number, list_sort(list(offer))[:{{ limit or -1 }}] as offers
    from offered
    join {{ baskets }} using (number)
    where not list_contains(items, held_as)
    group by number
)

select basket, generate_subscripts(offers, 1)::integer as rank, unnest(offers) as offer
from ranked
join {{ baskets }} using (number)
