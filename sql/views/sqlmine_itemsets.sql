{% from "macros/runs.sql" import itemsets_of, whole, with_run %}
-- One row for each frequent itemset.
select
    run.job, i.run_id, seg.segment, {{ items_of("i") }} as items, i.size, {{ whole("i.count") }} as count,
    {{ float("i.count") }} / seg.basket_count as support,
    i.is_closed, i.is_maximal, i.is_generator
from {{ itemsets_of() }} as i
{{ with_run("i") }}
where i.is_wanted
