-- The name of each type, or of its members' type where it is an array. A type that is not built in is read as text.
select t.oid, case when own.typnamespace = 'pg_catalog'::regnamespace then own.typname else 'text' end, own.oid <> t.oid
from pg_type as t
left join pg_type as member on member.oid = t.typelem and member.typarray = t.oid
join pg_type as own on own.oid = coalesce(member.oid, t.oid)
where t.oid in ({{ oids | join(", ") or "null" }})
