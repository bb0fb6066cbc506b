{% from "macros/runs.sql" import CURRENT, whole %}
-- One row for each segment.
select run.job, seg.run_id, seg.segment, {{ whole("seg.basket_count") }} as basket_count, {{ whole("seg.min_count") }} as min_count
from sqlmine_store_segments as seg
join sqlmine_store_runs as run on run.run_id = seg.run_id
where seg.run_id in ({{ CURRENT }})
