select distinct segment from sqlmine_store_segments where run_id in ({{ run_ids | join(", ") }}) order by segment nulls last
