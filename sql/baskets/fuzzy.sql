-- Each basket as layers: for each of its degrees of membership, the items that it holds at least that much, weighted
-- by the step up to that degree. The layers that hold an itemset then add up to its least membership.
with baskets as (
    select
        list_sort(list(item::bigint * {{ 2 * FULL }} + degree)) as members, list_sort(list_distinct(list(degree))) as degrees,
        {{ "if(" ~ is_wanted(scope, "bit_or(named)") ~ ", 1, -1)" if scope.wanted else 1 }} as sign
    from {{ lines }}{{ " where part = " ~ part if parts > 1 }}
    group by {{ basket }}
),

layers as (
    select
        list_transform(list_filter(members, lambda member: member % {{ 2 * FULL }} >= degree), lambda member: (member // {{ 2 * FULL }})::integer) as items,
        degree - below as step, sign
    from (select members, unnest(degrees) as degree, unnest([0] || degrees[:-2]) as below, sign from baskets)
)

select {{ without_repeats("items") }} as items, (sum(step) * sign)::bigint as weight
from layers
group by layers.items, sign
