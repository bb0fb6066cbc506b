-- One row for each kept run. Times are in UTC.
select
    run_id, job, status, started_at, finished_at, checked_at,
    basket_count, min_count, itemset_count, rule_count, options, error, version
from sqlmine_store_runs
