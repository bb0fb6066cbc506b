-- Each set once, with a number.
select (row_number() over ())::integer as id, items from (select distinct items from {{ sets }})
