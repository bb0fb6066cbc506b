-- The items' names in order, and each item's place among them.
select
    list(name order by place) as names, list(place order by item) as places,
    bool_or(contains(name, ', ')) as is_ambiguous
from (select *, row_number() over (order by name, item)::integer as place from {{ items }})
