-- How many pairs the frequent items can form.
select coalesce(sum(items * (items - 1) // 2), 0){% if scope.kin %} - (
    select count(*) from {{ kin_pairs(scope, items) }}
    semi join {{ frequent }} as x on x.id = kin_root
    semi join {{ frequent }} as y on y.id = kin_item
){% endif +%}
from (select count(*) as items from {{ frequent }}{{ " group by segment_id" if scope.is_split }})
