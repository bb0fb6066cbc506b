-- A run's terms. Whoever holds one also holds the mark of its column, which no item's code can equal.
select * exclude (run_id), {{ identity_of("item", ignore_case) }} as identity, -(dense_rank() over (order by column_name))::integer as mark
from sqlmine_store_terms where run_id = {{ run_id }}
