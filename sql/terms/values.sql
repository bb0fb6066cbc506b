-- The distinct numbers of one column, and how often each occurs.
select number, count(*) as times from {{ numbers }} where place = {{ place }} group by number
