{# The frequent pairs, as sets that have been counted all the way round. #}
(select item_1, item_2, true as is_box from {{ level.itemsets }})
