-- Pass 1. The frequent items, L(1).
select item as id, count, true as is_generator, item as item_1{{ carried(scope, "segment_id", "marked, named") }}
from (
    select item, {{ counts(scope, "weight") }}
    from (select {{ UNNEST }}(items) as item, weight from ({{ union(parts) }}))
    group by item
)
{% if scope.is_split or scope.wanted %}
join {{ items }} using (item)
{% endif %}
where {{ is_frequent(scope) }}
