{% from "macros/measures.sql" import confidence, lift %}
-- The rows of sqlmine_rule_changes, with ids for items. That view compares lists of names rule by rule, which takes
-- too long for millions; here only the itemsets are matched by name. `shared_id` is the same in both runs.
{% macro itemsets(run_id) %}
    select s.place, i.itemset_id, i.label, i.items, i.count, seg.basket_count
    from sqlmine_store_itemsets as i
    join sqlmine_store_segments as seg using (run_id, segment_id)
    join {{ segments }} as s on s.segment is not distinct from seg.segment
    where i.run_id = {{ run_id }}
{%- endmacro %}
with new_itemsets as materialized (
    select *, itemset_id as shared_id from ({{ itemsets(run.run_id) }})
),

old_itemsets as materialized (
    select o.place, o.itemset_id, o.count, o.basket_count, coalesce(n.shared_id, -1 - o.itemset_id) as shared_id
    from ({{ itemsets(before.run_id) }}) as o
    left join new_itemsets as n on n.place = o.place and n.label = o.label
        and case when n.items is null and o.items is null then true else {{ items_of("n") }} = {{ items_of("o") }} end
),

{% for age, run_id in (("new", run.run_id), ("old", before.run_id)) %}
{{ age }}_rules as (
    select
        y.place, z.shared_id as itemset, y.shared_id as consequent, r.antecedent_id, r.consequent_id,
        {{ confidence("z.count", "x.count") }} as confidence,
        {{ lift("z.count", "x.count", "y.count", "y.basket_count") }} as lift
    from sqlmine_store_rules as r
    join {{ age }}_itemsets as z on z.itemset_id = r.itemset_id
    join {{ age }}_itemsets as x on x.itemset_id = r.antecedent_id
    join {{ age }}_itemsets as y on y.itemset_id = r.consequent_id
    where r.run_id = {{ run_id }}
){{ "," if loop.first }}

{% endfor %}
select
    coalesce(n.place, o.place)::integer as place,
    coalesce(n.antecedent_id, o.antecedent_id) as antecedent_id, coalesce(n.consequent_id, o.consequent_id) as consequent_id,
    o.confidence as previous_confidence, n.confidence, o.lift as previous_lift, n.lift,
    case when o.confidence is null then 'new' when n.confidence is null then 'gone' else 'changed' end as change,
    -- A rule that is new or gone has moved by its whole confidence and lift.
    abs(coalesce(n.confidence, 0) - coalesce(o.confidence, 0)) as confidence_move,
    abs(coalesce(n.lift, 0) - coalesce(o.lift, 0)) as lift_move
from new_rules as n
full join old_rules as o using (itemset, consequent)
where n.confidence is distinct from o.confidence or n.lift <> o.lift
