{# Where a database publishes all its tables for replication, one without a key refuses DELETE until it has this. #}
alter table {{ table }} replica identity full
