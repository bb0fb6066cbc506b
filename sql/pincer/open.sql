{% from "macros/masks.sql" import mask %}
-- The sets from the top that are not frequent, and so may hide maximal itemsets.
select {{ mask(width, "set_#") }} from {{ sets }} semi join (select id from {{ counted }} where marked < needed) using (id)
