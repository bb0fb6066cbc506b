{% macro texts(values) %}array[{{ values | map("literal") | join(", ") }}]::text[]{% endmacro %}
-- The grants that the role lacks, to make tables in some schemas and to change the rows of some tables.
with tables (schema, name) as (
    select * from unnest({{ texts(tables | map(attribute="schema")) }}, {{ texts(tables | map(attribute="name")) }})
),

on_schemas (schema, privilege) as (
    select * from unnest({{ texts(schemas) }}) as schema, unnest(array['usage', 'create']) as privilege
    union
    select schema, 'usage' from tables
),

lacking (privilege, object) as (
    select privilege, format('schema %I', schema) from on_schemas where not has_schema_privilege(schema, privilege)
    union all
    select privilege, format('%I.%I', schema, name)
    from tables
    join pg_namespace as s on s.nspname = schema
    join pg_class as t on t.relnamespace = s.oid and t.relname = name
    cross join unnest(case t.relkind when 'v' then '{select}' else '{select, insert, update, delete}'::text[] end) as privilege
    where not has_table_privilege(t.oid, privilege)
)

select format('grant %s on %s to %I;', string_agg(privilege, ', ' order by privilege), object, current_user)
from lacking
group by object
order by object
