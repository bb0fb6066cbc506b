-- The tables and views of a database.
select schema_name, table_name, false as is_view, comment
from duckdb_tables() where database_name = {{ catalog | literal }}
union all
select schema_name, view_name, true, comment
from duckdb_views() where database_name = {{ catalog | literal }} and not internal
order by all
