-- Each segment, with its number of baskets and the count that is frequent in it.
with counted as (
    select segment, count(*) * {{ unit }} as basket_count
    from (select distinct segment, {{ each("basket_#", 1, survey.keys | length) }} from {{ survey.lines }})
    group by segment
)

select
    (row_number() over (order by segment nulls last) - 1)::integer as segment_id, segment, basket_count,
    {% if support %}
    greatest({{ least }}, ({{ wide(support.numerator) }} * basket_count + {{ support.denominator - 1 }}) {{ DIV }} {{ support.denominator }})::bigint as min_count
    {% else %}
    {{ least }}::bigint as min_count
    {% endif %}
from counted
