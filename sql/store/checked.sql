update sqlmine_store_runs set checked_at = {{ now | literal }} where run_id = {{ run_id }}
