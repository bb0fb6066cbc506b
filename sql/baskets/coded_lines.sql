-- The lines of those items, coded{{ ", and dealt into parts that each hold whole baskets" if parts > 1 }}.
select {{ basket }}, item{{ ", degree" if scope.fraction_bits }}{{ carried(scope, "", "named") }}{{ ", " ~ bucket(basket, parts) ~ " as part" if parts > 1 }}
from {{ lines }} as line
join (
    select item{{ carried(scope, "first_item, segment", "named") }}, {{ UNNEST }}(spellings) as value
    from {{ items }}{{ " join " ~ scope.segments ~ " using (segment_id)" if scope.is_split }}
) as code on code.value = line.value{{ " and code.segment is not distinct from line.segment" if scope.is_split }}
{% if keys and keys != [none, none] %}
where {{ "basket_1 >= %d" % keys[0] if keys[0] is not none else "true" }}{{ " and basket_1 < %d" % keys[1] if keys[1] is not none }}
{% endif %}
{% if parts > 1 %}
order by part
{% endif %}
