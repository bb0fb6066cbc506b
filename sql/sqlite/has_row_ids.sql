-- Whether _rowid_ means the row id: a column may have taken the name. It fails on a table without row ids.
select not exists (select 1 from pragma_table_xinfo({{ table.name | literal }}) where lower(name) = '_rowid_')
    and exists (select _rowid_ from {{ table.qualified }})
