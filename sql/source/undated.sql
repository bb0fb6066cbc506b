{% from "macros/time.sql" import moment %}
-- A value of the time column that is no date, if there is one, and the number of lines without any value.
select min(shown) filter (where shown <> ''), count(*) filter (where coalesce(shown, '') = '')
from (select trim(time::string) as shown from (select time from {{ lines }} where {{ moment(column) }} is null))
