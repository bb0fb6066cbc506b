-- The schemas, and which of them is the connection's own.
select nspname, nspname is not distinct from current_schema()
from pg_namespace
where nspname !~ '^pg_' and nspname <> 'information_schema'
order by nspname
