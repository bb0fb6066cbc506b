-- How many items there are.
select count(distinct identity) from {{ spellings }}
