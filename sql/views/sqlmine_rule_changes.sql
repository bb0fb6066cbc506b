{% from "macros/runs.sql" import CURRENT, PREVIOUS %}
-- One row for each rule that is new, gone or changed since its job's run before.
with compared as (
    select job, segment, antecedent, consequent, confidence, lift, case when run_id in ({{ CURRENT }}) then 1 else 0 end as is_now
    from sqlmine_rule_history
    where run_id in ({{ CURRENT }} having count(*) > 1 union all {{ PREVIOUS }})
)

select
    job, segment, antecedent, consequent,
    case when min(is_now) = 1 then 'new' when max(is_now) = 0 then 'gone' else 'changed' end as change,
    {% for measure in ("confidence", "lift") %}
    max(case when is_now = 1 then {{ measure }} end) as {{ measure }},
    max(case when is_now = 0 then {{ measure }} end) as previous_{{ measure }}{{ "," if not loop.last }}
    {% endfor %}
from compared
group by job, segment, antecedent, consequent
having count(*) = 1 or min(confidence) <> max(confidence) or min(lift) <> max(lift)
