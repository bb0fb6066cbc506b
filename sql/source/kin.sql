-- Each item with each category above it, and each category with each later one: those that share a row.
with chains as (
    select distinct {{ LIST }}(value::string, {{ each("category_#", 1, levels) }}) as chain from {{ lines }}
),

pairs as (
    select below, place, {{ with_places("chain", "above", "other_place") }}
    from (select chain, {{ with_places("chain", "below") }} from chains)
)

select distinct identity, other
from (
    select {{ identity_of("below", ignore_case) }} as identity, {{ identity_of("above", ignore_case) }} as other
    from pairs
    where place < other_place
)
where identity <> other
