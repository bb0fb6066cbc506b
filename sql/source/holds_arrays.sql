{% from "macros/cells.sql" import is_array %}
{% set cell = column.name | identifier %}
-- Whether every value of a column is a JSON array. The search ends at the first that is not.
select count(*) = 0 from (select 1 from {{ rows }} where {{ cell }} <> '' and not {{ is_array(cell) }} limit 1)
