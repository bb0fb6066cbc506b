-- The items of the frequent pairs, in classes. Those of one class are in the same baskets, so its leader stands for all.
select item, item = leader as is_leader, (dense_rank() over (order by leader desc) - 1)::integer as class
from (
    select item, min(twin) as leader
    from (
        select item_1 as item, {{ "item_1" if scope.kin else "if(count = count_1 and count = count_2, item_2, item_1)" }} as twin from {{ pairs }}
        union all
        select item_2, item_2 from {{ pairs }}
    )
    group by item
)
