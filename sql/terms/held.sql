{% from "macros/terms.sql" import membership %}
-- The terms that each basket holds, and to what degree.
select numbers.* exclude (place, number), item as value, {{ membership("number") }} as degree
from {{ numbers }} as numbers
join {{ terms }} on lower(column_name) = lower(({{ cuts | map(attribute="column_name") | list | literal }})[place])
where degree > 0
