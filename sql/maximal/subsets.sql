-- Whether a maximal itemset is a generator depends on the counts of these.
select (row_number() over ())::integer as id, * from (
{% set with_superset = true %}
{% include "sets/smaller.sql" %}
)
