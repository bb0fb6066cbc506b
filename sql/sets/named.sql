-- The sets, each with its place in a fixed order, and with its items' names in place of their codes.
with placed as materialized (
    select (row_number() over (order by len(items), items))::integer as place, * from {{ sets }}
)

select placed.* exclude (items), len(items)::integer as size, names as items
from placed
join (
    select place, list_sort(list(name)) as names
    from (select place, unnest(items) as item from placed)
    join {{ items }} using (item)
    group by place
) using (place)
