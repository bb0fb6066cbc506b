-- The server process that holds an advisory lock.
select pid from pg_locks
where locktype = 'advisory' and granted and objsubid = 1 and (classid::bigint << 32) + objid::bigint = {{ key }}
    and database = (select oid from pg_database where datname = current_database())
limit 1
