-- The frequent sets of {{ k }} items, each as the union of two itemsets, x and y, of the level below.
select {{ "items[1] as x, items[2] as y" if k == 2 else "x.id as x, y.id as y" }}, s.count{{ carried(scope, "", "s.marked") }}
from (select * from {{ sets }} where len(items) = {{ k }} and marked >= needed) as s
{% if k > 2 %}
join {{ frequent }} as x on {{ each("x.item_# = items[#]", 1, k - 1, " and ") }}
join {{ frequent }} as y on y.subset_{{ k - 1 }} = x.subset_{{ k - 1 }} and y.item_{{ k - 1 }} = items[{{ k }}]
{% endif %}
