select * from {{ table }} where run_id = {{ run_id }} and size = 1
