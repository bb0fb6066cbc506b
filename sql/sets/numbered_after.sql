select ({{ after }} + row_number() over ())::integer as id, items from {{ sets }}
