-- The columns of a table, if it exists.
select attname from pg_attribute where attrelid = to_regclass({{ table | literal }}) and attnum > 0 and not attisdropped
