-- Each basket as a sorted list. Keys may restart in each segment, so then the segment is part of the key.
select (row_number() over ())::integer as number, basket, list_sort(list_distinct(list(item))) as items
from {{ lines }}
where part = {{ part }}
group by {{ "segment, " if by }}basket
