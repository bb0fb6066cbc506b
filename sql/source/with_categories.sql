-- A line for each item, and one for each of its categories.
select
    * {{ EXCLUDE }} (value, {{ each("category_#", 1, levels) }}),
    {{ UNNEST }}({{ LIST }}(value::string, {{ each("category_#", 1, levels) }})) as value
from {{ lines }}
