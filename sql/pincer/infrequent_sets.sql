{% from "macros/masks.sql" import mask, masks_of %}
-- Infrequent sets from the climb, as masks.
select {{ mask(width, "set_#") }} from ({{ masks_of(width, "(select rowid as id, items from " ~ sets ~ ")", bits) }})
