-- The pairs of frequent items that are not frequent.
select [x.id, y.id] as items
from {{ frequent }} as x
join {{ frequent }} as y on {{ "y.segment_id = x.segment_id and " if scope.is_split }}y.id < x.id
{% if found.rows %}
anti join {{ found }} as f on f.item_1 = x.id and f.item_2 = y.id
{% endif %}
{% if scope.kin %}
anti join {{ kin_pairs(scope, items) }} on kin_root = x.id and kin_item = y.id
{% endif %}
