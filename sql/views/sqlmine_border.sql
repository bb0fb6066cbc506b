{% from "macros/runs.sql" import CURRENT, whole, with_run %}
-- One row for each set that is not frequent, though each of its proper subsets is.
select
    run.job, b.run_id, seg.segment, b.items, b.size, {{ whole("b.count") }} as count,
    {{ float("b.count") }} / seg.basket_count as support
from sqlmine_store_border as b
{{ with_run("b") }}
where b.run_id in ({{ CURRENT }})
