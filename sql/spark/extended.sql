{# Spark cannot add rows to a view, so this takes its place. #}
select * from {{ table }}
union all (
{{ query }}
)
