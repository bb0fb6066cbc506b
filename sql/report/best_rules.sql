{% from "macros/runs.sql" import WORTH, rule_id %}
-- The best rules that are redundant, or that are not, ranked as by `rules --best`.
-- Segments take turns, so that a large one cannot crowd out the rest.
{% set order = "worth desc, count desc, confidence desc, rule_id" %}
with candidates as (
    select
        s.place, rule_id, count, antecedent_count, support, confidence, lift, leverage, conviction, is_redundant,
        {{ WORTH }} as worth
    from sqlmine_rules as r
    join {{ segments }} as s on s.segment is not distinct from r.segment
    where r.run_id = {{ run.run_id }} and {{ "not " if not is_redundant }}is_redundant
),

chosen as materialized (
    select * from candidates
    {% if segments.rows > 1 %}
    order by row_number() over (partition by place order by {{ order }}), place
    {% else %}
    order by {{ order }}
    {% endif %}
    limit {{ limit }}
),

-- The view would list the items of every rule, which takes longer than all the rest.
sides as materialized (
    select chosen.*, r.antecedent_id, r.consequent_id
    from sqlmine_store_rules as r
    join chosen on chosen.rule_id = {{ rule_id("r") }}
    where r.run_id = {{ run.run_id }}
)

select sides.*, {{ items_of("x") }} as antecedent, {{ items_of("y") }} as consequent
from sides
join sqlmine_store_itemsets as x on x.run_id = {{ run.run_id }} and x.itemset_id = sides.antecedent_id
join sqlmine_store_itemsets as y on y.run_id = {{ run.run_id }} and y.itemset_id = sides.consequent_id
