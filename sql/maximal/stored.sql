-- The maximal itemsets, as the store keeps them.
select
    place as itemset_id, segment_id, size, count, array_to_string(items, ', ') as label, items,
    true as is_closed, true as is_maximal, is_generator, true as is_wanted
from {{ named }}
