{# Under --maximal there are no rules to wait for, and an item may be stored only in a longer itemset. #}
select * from {{ table }} where run_id = {{ run_id }}{{ " and size = 1" if not is_maximal }}
