-- The itemsets, with all that the views of a database without lists or square roots cannot work out.
select
    i.* replace ({{ items_of("i") }} as items),
    {{ root("count") }} as count_root,
    {{ root_of_rest("count", "basket_count") }} as count_rest_root
from (
{{ itemsets }}
) as i
join ({{ segments }}) as seg on seg.segment_id = i.segment_id
