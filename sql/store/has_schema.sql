select schema_name from duckdb_schemas()
where database_name = {{ catalog | literal }} and lower(schema_name) = lower({{ schema | literal }})
