delete from {{ table }} where run_id in ({{ run_ids | join(", ") }})
