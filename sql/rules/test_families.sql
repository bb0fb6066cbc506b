-- Each segment, with its number of frequent items.
select segment_id, basket_count, count(*) as frequent_items
from {{ counts }}
join {{ scope.segments }} using (segment_id)
where count >= min_count
group by segment_id, basket_count
