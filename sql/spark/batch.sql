-- Results for the driver{{ ": batch %d of %d" % (batch + 1, batches) if batches > 1 }}.
select * from {{ table }}{{ " where " ~ bucket("*", batches) ~ " = " ~ batch if batches > 1 }}
