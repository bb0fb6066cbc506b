-- Count the items in each conditional pattern base. Each frequent one, y, grows the suffix, x, by an item.
select x, y, {{ counts(scope, "weight") }}
from (select suffix as x, unnest(path) as y, weight from {{ tree }})
{% if scope.is_split %}
join (select id, segment_id from {{ frequent }}) on id = x
{% endif %}
group by x, y{{ carried(scope) }}
having {{ is_frequent(scope) }}
