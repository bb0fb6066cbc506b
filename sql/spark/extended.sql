{# Nor can it add rows. #}
select * from {{ table }}
union all (
{{ query }}
)
