{% from "macros/masks.sql" import is_empty %}
-- The sets from the top, as lists of items.
select id, list_sort(list(item), 'desc') as items
from {{ sets }}
cross join {{ bits }}
where not {{ is_empty(width, "set_# & bit_#") }}
group by id
having count(*) > 1
