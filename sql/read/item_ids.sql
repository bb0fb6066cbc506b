-- The ids of some items, as a list in SQL, and the highest id of any item. Larger itemsets have higher ones.
select string_agg(itemset_id, ', ') filter (list_contains({{ items | literal }}, label)), coalesce(max(itemset_id), 0)
from sqlmine_store_itemsets
where run_id = {{ run_id }} and size = 1
