{% from "macros/cells.sql" import NO, YES, is_array %}
-- What each column of a sample holds.
with listed as (
    select {{ LIST }}(
        {% for column in columns %}
        nullif(trim({{ column.name | identifier }}::string), ''){{ "," if not loop.last }}
        {% endfor %}
    ) as cells
    from {{ rows }}
),

cells as (
    select {{ with_places("cells", "cell") }} from listed
),

counted as (
    select place, cell, count(*) as times, sum(count(*)) over (partition by place) as rows from cells group by place, cell
)

{% macro share(condition) %}coalesce(sum(times) filter (where {{ condition }}), 0) / sum(times){% endmacro %}
select
    place - 1,
    bool_and({{ is_array("cell") }}),
    any_value(rows),
    sum(times),
    count(*),
    {{ share("try_cast(cell as double) is not null") }},
    {{ share(has_pattern("cell", "^-?\\d+(\\.\\d*[1-9]\\d*|,\\d\\d)$")) }},
    {{ share(has_pattern("cell", "^\\d{1,4}[-/.]\\d\\d?[-/.]\\d{2,4}|^\\d\\d?:\\d\\d")) }},
    {{ share("lower(cell) in " ~ YES ~ " or lower(cell) in " ~ NO ~ " or try_cast(cell as double) in (0, 1)") }},
    {{ share("cell like '[%]'") }},
    {{ LIST }}(
        {% for separator in separators %}
        {{ share(has_pattern("cell", "^\\S*\\d( +\\S*\\d)+$") ~ " and not contains(cell, ':')" if separator == " " else "contains(cell, " ~ (separator | literal) ~ ")") }}{{ "," if not loop.last }}
        {% endfor %}
    )
from counted
where cell is not null
group by place
order by place
