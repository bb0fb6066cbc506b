{# In each segment, the count of all the probed items together. #}
select segment_id, sum(weight)::bigint as count
from ({{ union(parts) }})
join {{ items }} on item = {{ AT }}(items, 1)
where {{ LEN }}(items) = {{ length }} and weight > 0
group by segment_id
