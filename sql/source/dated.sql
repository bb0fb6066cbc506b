{% from "macros/time.sql" import moment %}
-- The lines of the period.
select * {{ EXCLUDE }} (time, moment)
from (select *, {{ moment(column) }} as moment from {{ lines }})
where true
    {% if since %}
    and moment >= timestamp {{ since | literal }}
    {% elif window %}
    and moment >= timestamp {{ until | literal }} - interval {{ window | literal }}
    {% endif %}
    {% if until %}
    and moment < timestamp {{ until | literal }}
    {% endif %}
