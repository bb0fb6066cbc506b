-- How many baskets there are, how many lines are in them, and how many lines are in none.
select
    count(*) filter (where is_basket),
    coalesce(sum(lines) filter (where is_basket), 0),
    coalesce(sum(lines) filter (where not is_basket), 0)
from (
    select {{ has_key(keys) }} as is_basket, count(*) as lines
    from {{ lines }}
    group by {{ each("basket_#", 1, keys | length) }}{{ ", segment" if is_split }}
)
