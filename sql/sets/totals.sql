-- Each set with its count, the part of that which decides whether it is frequent, and what is needed for that.
select
    id, items, coalesce(count, 0) as count, coalesce(marked, 0) as marked,
    {{ "" if scope.is_split else "0 as " }}segment_id, {{ needed(scope) }} as needed
from {{ sets }} as sets
left join (
    select id, sum(count)::bigint as count, sum({{ "marked" if scope.wanted else "count" }})::bigint as marked
    from {{ counts }}
    group by id
) using (id)
{% if scope.is_split %}
join {{ items }} as root on root.item = items[1]
{% endif %}
