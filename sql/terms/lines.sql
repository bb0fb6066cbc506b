-- The lines of the plain items, and those of the terms.
{% set basket = each("basket_#", 1, keys | length) ~ (", segment" if by else "") %}
select {{ basket }}, value, {{ FULL }} as degree from {{ lines }}
union all
select {{ basket }}, value, degree from {{ held }}
