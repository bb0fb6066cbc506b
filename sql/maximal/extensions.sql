-- Each of those generators, with each item that meets all of its own somewhere in L({{ level.size }}).
with neighbours as materialized (
    select distinct item, unnest(items) as added
    from (select unnest(items) as item, items from (select {{ item_list(level.size) }} as items from {{ level.itemsets }}))
),

-- The root is the rarest item, and so tends to have the fewest neighbours.
near_root as materialized (
    select id as leaf, items, added from {{ leaves }} join neighbours on item = items[1] where not list_contains(items, added)
)

select (row_number() over ())::integer as id, leaf, added, list_sort(items || [added], 'desc') as items
from near_root
anti join (
    select leaf, added from (select leaf, added, unnest(items[2:]) as item from near_root) anti join neighbours using (item, added)
) using (leaf, added)
