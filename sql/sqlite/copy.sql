{# The plus takes away a column's affinity, which would convert the values of a compound query. #}
create temporary table {{ name }} as
select
    {% for column in columns %}
    +{{ column.name | identifier }} as c{{ loop.index0 }}{{ "," if not loop.last }}
    {% endfor %}
from (
{{ rows }}
)
