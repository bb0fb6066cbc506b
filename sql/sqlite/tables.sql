-- The tables and views of a database, with their definitions.
select name, type = 'view', sql from main.sqlite_master
where type in ('table', 'view') and name not like 'sqlite\_%' escape '\'
order by name
