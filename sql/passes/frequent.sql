-- Pass {{ k }}. The frequent itemsets, L({{ k }}), each with the id and the count of every subset that lacks one item.
{% set parent, last = "subset_" ~ (k - 1), "item_" ~ (k - 1) %}
with found as (
    {% if cover_counts %}
    select id, x, y, counted.count{{ carried(scope, "", "counted.marked") }}, is_inferred
    from {{ numbered }}
    left join {{ cover_counts | string | indent }} as counted using (id)
    where is_inferred or counted.count is not null
    {% else %}
    select * from {{ numbered }}
    {% endif %}
),

linked as (
    -- subset_j lacks item_j: it is x's subset_j with y's last item.
    select
        found.id, found.count as counted{{ carried(scope, "x.segment_id", "x.named | y.named as named, least(found.marked, x.marked, y.marked) as marked") }},
        {{ each("x.item_#", 1, k - 1) }}, y.{{ last }} as item_{{ k }},
        {{ each("s#.id as subset_#", 1, k - 2) }}, y.id as subset_{{ k - 1 }}, x.id as subset_{{ k }},
        {{ each("s#.count as count_#", 1, k - 2) }}, y.count as count_{{ k - 1 }}, x.count as count_{{ k }},
        least({{ each("s#.count", 1, k - 2) }}, y.count, x.count) as rarest_subset
    from found
    join {{ frequent }} as x on x.id = found.x
    join {{ frequent }} as y on y.id = found.y
    {% for j in range(1, k - 1) %}
    join {{ frequent }} as s{{ j }} on s{{ j }}.{{ parent }} = x.subset_{{ j }} and s{{ j }}.{{ last }} = y.{{ last }}
    {% endfor %}
    {% if scope.is_split %}
    where is_inferred or found.{{ is_frequent(scope, "x.segment_id") }}
    {% endif %}
)

select coalesce(counted, rarest_subset) as count, coalesce(counted < rarest_subset, false) as is_generator, * {{ EXCLUDE }} (counted, rarest_subset)
from linked
