-- The candidates of {{ k }} items that did not prove frequent.
select [{{ each("x.item_#", 1, k - 1) }}, y.item_{{ k - 1 }}] as items
from {{ candidates }} as c
{% if found.rows %}
anti join {{ found }} as f on f.subset_{{ k }} = c.x and f.subset_{{ k - 1 }} = c.y
{% endif %}
join {{ frequent }} as x on x.id = c.x
join {{ frequent }} as y on y.id = c.y
