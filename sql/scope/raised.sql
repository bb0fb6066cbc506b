-- Raise each segment's threshold until at most {{ top }} of these counts reach it.
with counts as (
{{ counts }}
),

too_many as (
    select segment_id, max(count) as count
    from (
        select segment_id, count, sum(count(*)) over (partition by segment_id order by count desc) as reaching
        from counts
        group by segment_id, count
    )
    where reaching > {{ top }}
    group by segment_id
)

select segment_id, segment, basket_count, greatest(min_count, count - count % {{ unit }} + {{ unit }})::bigint as min_count
from {{ segments }}
left join too_many using (segment_id)
