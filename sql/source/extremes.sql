-- Why nothing was found: the count of the commonest item, and the length of the longest basket.
{% set basket = each("basket_#", 1, keys | length) %}
with held as {{ MATERIALIZED }} (
    select distinct {{ basket }}, identity from {{ lines }} join {{ spellings }} using (value)
)

select
    (select coalesce(max(count), 0) from (select count(*) as count from held group by identity)),
    (select coalesce(max(length), 0) from (select count(*) as length from held group by {{ basket }}))
