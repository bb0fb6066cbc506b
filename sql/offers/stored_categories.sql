select {{ identity_of("item", ignore_case) }} as item, {{ identity_of("category", ignore_case) }} as category
from sqlmine_store_categories where run_id = {{ run_id }}
