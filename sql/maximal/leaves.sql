-- The generators of {{ level.size }} items that lie in no larger generator{{ ", though they lie in a frequent itemset" if is_short }}.
select {{ item_list(level.size) }} as items, count, {{ "" if scope.is_split else "0 as " }}segment_id, id
from {{ level.itemsets }}
{% if above %}
left join (
    select id, bool_or(is_generator) as is_in_generator
    from (select unnest([{{ each("subset_#", 1, above.size) }}]) as id, is_generator from {{ above.itemsets }})
    group by id
) using (id)
{% endif %}
where is_generator{{ " and is_in_generator is " ~ ("false" if is_short else "not true") if above }}
