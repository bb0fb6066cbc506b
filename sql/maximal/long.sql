-- The maximal itemsets that were found without their subsets.
select items, count, segment_id, count < rarest_subset as is_generator
from {{ sets }}
join (
    select superset as id, min(coalesce(single.count, counted.count)) as rarest_subset
    from {{ counted }} as counted
    join {{ subsets }} using (id)
    left join {{ frequent_items }} as single on single.id = if(len(counted.items) = 1, counted.items[1], -1)
    group by superset
) using (id)
