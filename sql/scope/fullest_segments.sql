-- The segments that hold most of a level's itemsets.
select segment, basket_count, min_count
from {{ scope.segments }}
{% if segment_id is not none %}
where segment_id = {{ segment_id }}
{% else %}
join (
    select segment_id, count(*) as itemsets, max(count(*)) over () as most from {{ itemsets }} group by segment_id
) using (segment_id)
where itemsets * 10 >= most
order by itemsets desc, segment_id
limit 5
{% endif %}
