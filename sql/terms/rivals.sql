-- No itemset holds two fuzzy terms of one column{{ ", or an item with its own category" if kin }}.
select {{ identity_of("x.item", ignore_case) }} as identity, {{ identity_of("y.item", ignore_case) }} as other
from {{ terms }} as x
join {{ terms }} as y on y.column_name = x.column_name and y.peak <> x.peak
{% if kin %}
union all
select identity, other from {{ kin }}
{% endif %}
