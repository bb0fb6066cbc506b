-- The largest moves first.
{% set order = "confidence_move desc, lift_move desc" %}
with segments as (
    select row_number() over (order by segment) as place, segment
    from (select distinct segment from sqlmine_store_segments where run_id in ({{ run.run_id }}, {{ before.run_id }}) and {{ segment }})
),

moves as materialized (
    select *, case when change = 'gone' then {{ before.run_id }} else {{ run.run_id }} end as run_id
    from (
{% with segments = "segments" %}{% include "read/moves.sql" %}{% endwith +%}
    )
),

largest as (
    -- Only these need their items.
    select * from moves
    {% if limit is not none %}
    where (confidence_move, lift_move) >= (select min((confidence_move, lift_move)) from (select * from moves order by {{ order }} limit {{ limit }}))
    {% endif %}
)

select
    {{ run.job | literal }} as job, segment, {{ items_of("x") }} as antecedent, {{ items_of("y") }} as consequent, change,
    confidence, previous_confidence, lift, previous_lift, x.label || ' => ' || y.label as rule
from largest
join segments using (place)
join sqlmine_store_itemsets as x on x.run_id = largest.run_id and x.itemset_id = antecedent_id
join sqlmine_store_itemsets as y on y.run_id = largest.run_id and y.itemset_id = consequent_id
order by {{ order }}, antecedent, consequent, segment
limit {{ limit | literal }}
