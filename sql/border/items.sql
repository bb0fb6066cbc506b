-- The items that are not frequent, as the store keeps them. Their ids are below 0, apart from those of the larger sets.
select -(row_number() over (order by segment_id, name))::integer as border_id, segment_id, 1 as size, count, [name] as items
from {{ all_items }}
where count < {{ needed(scope) }}
