{# The count of each pair of probed items among the marked baskets. With the named items, each pair is a wanted itemset.
   The remainders change nothing, but tell DuckDB that the pairs fit an array. #}
select x.segment_id, count
from (
    select root % {{ items.rows }} as one, item % {{ items.rows }} as other, sum(weight)::bigint as count
    from (select root, {{ UNNEST }}(partners) as item, weight from ({{ projections("(" ~ union(parts) ~ ")") }} and weight > 0))
    group by one, other
)
join {{ items }} as x on x.item = one
join {{ items }} as y on y.item = other
where x.named = 0 and y.named = 0
