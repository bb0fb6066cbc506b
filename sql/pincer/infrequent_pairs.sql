{% from "macros/masks.sql" import mask %}
-- The pairs of classes that are not frequent.
select {{ mask(width, "x.bit_# | y.bit_# as set_#") }}
from (select * from {{ bits }} where is_leader) as x
join (select * from {{ bits }} where is_leader) as y on y.item < x.item
anti join {{ pairs }} on item_1 = x.item and item_2 = y.item
