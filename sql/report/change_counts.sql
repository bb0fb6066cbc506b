select
    place,
    count(*) filter (previous_confidence is null) as new,
    count(*) filter (confidence is null) as gone,
    count(confidence + previous_confidence) as changed
from {{ moves }}
group by place
order by place
