-- Each number of each basket, once. `place` says which column it is from.
{% set basket = each("basket_#", 1, keys | length) ~ (", segment" if by else "") %}
select distinct {{ basket }}, place, number
from (
    select {{ basket }}, unnest([{{ each("#", 1, cuts | length) }}]) as place, unnest([{{ each("number_#", 1, cuts | length) }}]) as number
    from {{ lines }}
)
where isfinite(number)
