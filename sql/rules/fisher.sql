{# The end of kept.sql: Fisher's exact test, one-sided, with layered critical values (Webb, 2008). All in logarithms. #}
{% macro log_choose(n, k) %}(lgamma({{ n }} + 1) - lgamma({{ k }} + 1) - lgamma({{ n }} - ({{ k }}) + 1)){% endmacro %}
{# The chance of a count of n + 1, over that of n. It falls as n grows. #}
{% macro ratio(n) %}((a - {{ n }})::double * (c - {{ n }}) / (({{ n }} + 1)::double * (total - a - c + {{ n }} + 1))){% endmacro %}
associated as (
    -- At or below the count that chance would give, p is at least a half.
    select
        *,
        {{ log_choose("c", "count") }} + {{ log_choose("total - c", "a - count") }} - {{ log_choose("total", "a") }} as first_term,
        {{ significance }} - {{ log_choose("frequent_items", size) }} as critical
    from (select * from rules where {{ wide("count") }} * total > {{ wide("a") }} * c)
),

tested as (
    -- Add the chances of higher counts, as multiples of the first, until they are below 10^-17 of it.
    select
        *,
        first_term + ln(list_reduce(
            list_prepend(1::double, list_transform(range(terms - 1, -1, -1), lambda step: {{ ratio("(count + step)") }})),
            lambda rest, ratio: 1 + ratio * rest
        )) as log_p
    from (
        select *, least(least(a, c) - count, ceil(-40 / ln(greatest({{ ratio("count") }}, 1e-20))))::bigint as terms
        from associated
        where first_term <= critical + 1e-9
    )
)

select * exclude (a, c, total, frequent_items, first_term, critical, terms, log_p), exp(log_p) as p_value
from tested
where log_p <= critical + 1e-9
