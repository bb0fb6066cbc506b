-- The frequent item whose name is most like one that matched nothing.
select label as item
from sqlmine_store_itemsets
where run_id = {{ run_id }} and size = 1
    and (jaro_winkler_similarity(lower(item), lower({{ name | literal }})) > 0.8 or contains(lower(item), lower({{ name | literal }})))
order by count desc, item
limit 1
