{# The user's query on a data frame, which it knows by this name. #}
with {{ name }} as (select * from {{ frame }})
select * from (
{{ query }}
)
