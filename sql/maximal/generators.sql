select * from {{ level.itemsets }} where is_generator
