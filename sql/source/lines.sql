{% from "macros/cells.sql" import as_text %}
{% from "macros/keys.sql" import basket_keys, row_facts %}
{% set item = layout.items[0] %}
-- The user's data as one line for each basket and item. Text compares byte by byte, whatever its column's collation.
select
    {{ basket_keys(layout.keys) }}, {{ row_facts(layout) }}
    {{ item.name | identifier if item.is_whole else as_text(item) }} as value
from {{ rows }}
