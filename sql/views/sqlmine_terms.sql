{% from "macros/runs.sql" import CURRENT %}
-- One row for each bin, with its bounds, and for each fuzzy term, with its triangle.
select run.job, t.run_id, t.item, t.column_name, t.low, t.peak, t.high
from sqlmine_store_terms as t
join sqlmine_store_runs as run on run.run_id = t.run_id
where t.run_id in ({{ CURRENT }})
