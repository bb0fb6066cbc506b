{# A level's itemsets as lists. #}
select {{ item_list(level.size) }} as items from {{ level.itemsets }}
