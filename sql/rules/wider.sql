-- The confident rules of {{ level.size }} items that have {{ right.size }} on the right.
-- Moving an item to the right never raises confidence, so only confident rules need to be extended.
with splits as (
    select r.itemset, r.count, s.subset as antecedent, y.id as consequent
    from {{ narrower }} as r
    join ({{ subsets_of(wider_left) }}) as s on s.id = r.antecedent
    join {{ right.itemsets }} as y on y.subset_{{ right.size }} = r.consequent and y.item_{{ right.size }} = s.item
    {% if only_named %}
    where y.named & {{ NO_CONSEQUENT }} = 0
    {% endif %}
)

select itemset, antecedent, consequent, s.count, x.count as antecedent_count, x.is_generator as from_generator
from splits as s
join {{ left.itemsets }} as x on x.id = s.antecedent
where {{ at_least("s.count", "x.count", confidence) }}
{% if most is not none %}
limit {{ most }}
{% endif %}
