select {{ run_id }} as run_id, * from (
{{ results }}
)
