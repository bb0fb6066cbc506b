-- Each value in the item column, with its number of lines. Values of one identity are spellings of one item.
with counted as (
    select value, count(*) as lines from {{ lines }} where value is not null group by value
)

{% if item.is_whole %}
select value, lines, value as identity from counted
{% else %}
select * from (select value, lines, {{ identity_of("value", ignore_case) }} as identity from counted)
-- Naming `lines` keeps this test after the grouping. DuckDB would otherwise work out the identity of every line.
where case when lines > 0 then identity <> '' end
{% endif %}
