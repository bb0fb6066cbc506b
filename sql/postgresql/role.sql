-- Who is connected, and whether nothing can be written.
select current_user, pg_is_in_recovery() or current_setting('default_transaction_read_only')::boolean
