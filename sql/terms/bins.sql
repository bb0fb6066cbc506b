{% from "macros/terms.sql" import spelt_number %}
-- Cut at the quantiles. A cut is a value, and starts a bin, so equal values stay together.
with ranked as (
    select
        number, lead(number) over (order by number) as next, row_number() over (order by number) as rank,
        sum(times) over (order by number) as up_to, up_to - times as before, sum(times) over () as total
    from {{ values }}
),

lows as (
    -- A cut at the lowest value would leave nothing below it, so it moves to the next.
    select if(rank = 1, next, number) as low
    from ranked
    join range(1, {{ cut.terms }}) as quantiles (quantile) on quantile * total // {{ cut.terms }} between before and up_to - 1
    union
    select null from ranked where rank = 1
)

select
    {{ (cut.column_name ~ "=") | literal }} || coalesce('[' || {{ spelt_number("low") }}, '(-inf') || ', '
        || coalesce({{ spelt_number("high") }}, 'inf') || ')' as item,
    {{ cut.column_name | literal }} as column_name, low, null::double as peak, high
from (select low, lead(low) over (order by low nulls first) as high from lows)
