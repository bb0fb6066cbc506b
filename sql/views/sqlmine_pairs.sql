{% from "macros/measures.sql" import confidence, lift %}
{% from "macros/runs.sql" import itemsets_of, whole, with_run %}
-- One row for each frequent pair, each way round.
{% for one, other in (("first_id", "second_id"), ("second_id", "first_id")) %}
select
    run.job, z.run_id, seg.segment, x.label as item, y.label as other_item, {{ whole("z.count") }} as count,
    {{ confidence("z.count", "x.count") }} as confidence,
    {{ lift("z.count", "x.count", "y.count", "seg.basket_count") }} as lift
from {{ itemsets_of() }} as z
join sqlmine_store_itemsets as x on x.run_id = z.run_id and x.itemset_id = z.{{ one }} and x.size = 1
join sqlmine_store_itemsets as y on y.run_id = z.run_id and y.itemset_id = z.{{ other }} and y.size = 1
{{ with_run("z") }}
where z.is_wanted
{{ "union all" if not loop.last }}
{% endfor %}
