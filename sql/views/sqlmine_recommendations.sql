{% from "macros/runs.sql" import with_run %}
-- One row for each scored basket and each item to offer it.
select run.job, r.run_id, r.basket, r.rank, r.item, r.rule_id, r.confidence, r.lift, seg.segment
from sqlmine_store_recommendations as r
{{ with_run("r") }}
