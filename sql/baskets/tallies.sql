-- The lines of each item in each segment{{ ", and how many are in marked baskets" if scope.wanted }}.
{% set basket = "segment_id, " ~ each("basket_#", 1, survey.keys | length) %}
with identified as {{ NOT_MATERIALIZED }} {{ identified(survey, scope) }}

select segment_id, identity, count(*) as lines, count({{ "is_marked" if scope.wanted else "*" }}) as marked_lines
from identified
{% if scope.wanted %}
left join (
    select {{ basket }}, true as is_marked from identified
    where named & {{ scope.wanted }} <> 0
    group by {{ basket }}
    having {{ is_wanted(scope, "bit_or(named)") }}
) using ({{ basket }})
{% endif %}
group by segment_id, identity
