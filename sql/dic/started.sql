-- Start to count each new set of {{ k }} items whose subsets all look frequent.
with boxes as materialized (
    select {{ each("item_#", 1, k - 1) }} from {{ smaller }} where is_box
),

joined as materialized (
    select x.*, y.item_{{ k - 1 }} as item_{{ k }}
    from boxes as x
    join boxes as y on {{ each("x.item_# = y.item_#", 1, k - 2, " and ") }} and x.item_{{ k - 1 }} > y.item_{{ k - 1 }}
    {% if known.rows %}
    anti join {{ known }} as old on {{ each("old.item_# = x.item_#", 1, k - 1, " and ") }} and old.item_{{ k }} = y.item_{{ k - 1 }}
    {% endif %}
)

select
    ({{ known.rows }} + row_number() over ())::integer as id, *,
    0::bigint as count, 0::bigint as marked, 0::bigint as needed, 0 as stops, false as is_box, false as is_new_box
from joined as j
where true
    {% for dropped in range(1, k - 1) %}
    and exists (
        select 1 from boxes as b
        where {% for place in range(1, k) %}b.item_{{ place }} = j.item_{{ place + (place >= dropped) }}{{ " and " if not loop.last }}{% endfor +%}
    )
    {% endfor %}
