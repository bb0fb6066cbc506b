-- The terms of each numeric column: a basket that holds one is offered no other.
select list(item order by item) from sqlmine_store_terms where run_id = {{ run.run_id }} group by column_name order by column_name
