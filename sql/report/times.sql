select finished_at from sqlmine_runs where run_id in ({{ run_ids | join(", ") }}) order by run_id desc
