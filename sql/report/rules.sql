{% from "macros/runs.sql" import BEST_OF_ITEMSET, itemset_of %}
-- The page's rules, best first, with each segment's headlines marked. In dense data the best ten are variations on one
-- rule, so a rule that has two items in common with a better one is a headline only where there are too few others.
with ranked as materialized (
    select *, row_number() over (order by place, worth desc, count desc, confidence desc, rule_id) as rank
    from {{ rules }}
),

worthy as materialized (
    select place, rank, antecedent || consequent as items
    from ranked
    where not is_redundant and lift > 1
    qualify row_number() over (partition by {{ itemset_of("rule_id") }} order by {{ BEST_OF_ITEMSET }}) = 1
),

pairs as (
    select place, rank, rank > min(rank) over (partition by place, item, other_item) as is_repeat
    from worthy
    cross join unnest(items) as one (item)
    cross join unnest(items) as other (other_item)
    where item < other_item
),

headlines as (
    select rank from pairs
    group by place, rank
    qualify row_number() over (partition by place order by bool_or(is_repeat), rank) <= {{ headlines }}
)

select
    place, rule_id, antecedent, consequent, count, antecedent_count, support, confidence, lift, leverage, conviction,
    is_redundant::integer, (rank in (select rank from headlines))::integer as is_headline
from ranked
order by rank
