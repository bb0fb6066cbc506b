-- The itemsets of L({{ level.size }}) that have no frequent superset.
select {{ item_list(level.size) }} as items, count, {{ "" if scope.is_split else "0 as " }}segment_id, is_generator
from {{ level.itemsets }}
{% if above %}
anti join (select unnest([{{ each("subset_#", 1, above.size) }}]) as id from {{ above.itemsets }}) using (id)
{% endif %}
