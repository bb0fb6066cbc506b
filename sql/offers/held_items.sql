-- The items that the baskets hold, coded, with their categories and the marks of their terms.
with codes as (
    select identity, item, segment from {{ book.items }}
    union all
    select kin.item, i.item, i.segment from {{ book.categories }} as kin join {{ book.items }} as i on i.identity = kin.category
    union all
    select identity, mark, segment from {{ book.terms }} cross join (select distinct segment from {{ book.items }})
)

select basket, {{ "held.segment, " if by }}item, (hash(basket) % {{ parts }})::integer as part
from {{ held }} as held
join codes on codes.identity = held.identity{{ " and codes.segment is not distinct from held.segment" if by }}
{% if parts > 1 %}
order by part
{% endif %}
