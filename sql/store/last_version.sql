-- Which sqlmine wrote last.
select version from {{ runs }} order by run_id desc limit 1
