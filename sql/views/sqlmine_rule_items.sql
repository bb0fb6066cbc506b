{% from "macros/runs.sql" import itemsets_of, rule_id, with_run %}
-- One row for each rule and each item in it.
{% for side in ("antecedent", "consequent") %}
select run.job, r.run_id, seg.segment, {{ rule_id("r") }} as rule_id, '{{ side }}' as side, member.value as item
from sqlmine_store_rules as r
join {{ itemsets_of() }} as i on i.run_id = r.run_id and i.itemset_id = r.{{ side }}_id
{{ with_run("i") }}
cross join {{ each_item(items_of("i"), "member") }}
{{ "union all" if not loop.last }}
{% endfor %}
