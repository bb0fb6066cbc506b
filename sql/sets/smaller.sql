{# Each subset of these sets that lacks one item. #}
select {{ "id as superset, " if with_superset }}items[:place - 1] || items[place + 1:] as items
from (select *, generate_subscripts(items, 1) as place from {{ sets }})
