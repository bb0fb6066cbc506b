-- Each segment's largest moves of each kind.
{% set order = "move desc, antecedent_id, consequent_id" %}
with measured as not materialized (
    -- Lift only breaks ties.
    select *, confidence_move + 1e-12 * lift_move as move
    from {{ moves }}
),

-- A window over millions of moves would sort them all, so first find a floor that the largest reach.
floors as (
    select place, change, max(move, {{ most }})[-1] as least_move
    from measured
    group by place, change
),

largest as materialized (
    select *, case when change = 'gone' then {{ before.run_id }} else {{ run.run_id }} end as run_id
    from measured
    join floors using (place, change)
    where move >= least_move
    qualify row_number() over (partition by place, change order by {{ order }}) <= {{ most }}
)

select place, change, {{ items_of("x") }}, {{ items_of("y") }}, previous_confidence, confidence, previous_lift, lift
from largest
join sqlmine_store_itemsets as x on x.run_id = largest.run_id and x.itemset_id = antecedent_id
join sqlmine_store_itemsets as y on y.run_id = largest.run_id and y.itemset_id = consequent_id
order by place, {{ order }}, change
