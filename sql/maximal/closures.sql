-- A generator's closure adds the items that are in all its baskets. It is maximal if no other item is frequent with it.
select (row_number() over ())::integer as id, *
from (
    select distinct list_sort(list_concat(items, added), 'desc') as items, leaves.count, segment_id
    from {{ leaves }} as leaves
    left join (
        select leaf, list(added) as added, min(count) as lowest
        from {{ extensions }}
        join (select id, count from {{ counted }} where marked >= needed) using (id)
        group by leaf
    ) on leaf = id
    where coalesce(lowest, leaves.count) = leaves.count
)
where len(items) >= {{ least_size }}
