{% from "macros/masks.sql" import mask %}
-- The search from the top starts with the set of all items. It has not yet settled on keeping any.
select 1 as id, {{ mask(width, "bit_or(bit_#) as set_#") }}, {{ mask(width, "0::bigint as kept_#") }}, false as is_whole
from {{ bits }}
