-- Every kept run, newest first.
select
    run_id, job, status, exists (select 1 from {{ recommendations }} as r where r.run_id = run.run_id), options,
    basket_count, min_count, itemset_count, rule_count, item_count, segment_count, skipped_rows, fingerprint
from {{ runs }} as run
order by run_id desc
