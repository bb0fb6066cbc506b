-- The tables and views of a database, and whether each can be named without its schema.
select s.nspname, t.relname, t.relkind = 'v', d.description, pg_table_is_visible(t.oid)
from pg_class as t
join pg_namespace as s on s.oid = t.relnamespace
left join pg_description as d on d.objoid = t.oid and d.classoid = 'pg_class'::regclass and d.objsubid = 0
where t.relkind in ('r', 'p', 'f', 'm', 'v') and s.nspname !~ '^pg_' and s.nspname <> 'information_schema'
order by s.nspname, t.relname
