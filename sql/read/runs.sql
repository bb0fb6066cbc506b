select *, epoch(finished_at - started_at) as seconds
from sqlmine_runs
where run_id in ({{ run_ids | join(", ") }})
order by run_id desc
limit {{ limit | literal }}
