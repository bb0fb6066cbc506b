-- The items that the rules of a run may hold, coded from 0 for the commonest.
select
    (row_number() over (order by count desc, itemset_id) - 1)::integer as item, segment_id, segment, label as name,
    {{ identity_of("label", ignore_case) }} as identity
from sqlmine_store_itemsets
join sqlmine_store_segments using (run_id, segment_id)
where run_id = {{ run_id }} and size = 1 and {{ segment }}
