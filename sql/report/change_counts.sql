select
    place,
    count(*) filter (change = 'new') as new,
    count(*) filter (change = 'gone') as gone,
    count(*) filter (change = 'changed') as changed
from {{ moves }}
group by place
order by place
