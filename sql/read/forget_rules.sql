-- From the engine's own copy of a store.
delete from sqlmine_store_rules;
delete from sqlmine_store_itemsets where size > 1
