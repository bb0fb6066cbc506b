{# The user's SQL stands on lines of its own, so that a comment at its end hides nothing of ours. #}
{% if query %}
select * from (
{{ query }}
) as query
{% else %}
select * from {{ table }}
{% endif %}
{% if where %}
where (
{{ where }}
)
{% endif %}
