-- The lines that belong to a basket.
select * from {{ lines }}
where {{ has_key(keys) }}
