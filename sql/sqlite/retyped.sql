-- A column that held only whole numbers so far has turned out to hold text too.
select
    {% for column in columns %}
    {{ column.name | identifier }}::{{ column.type }} as {{ column.name | identifier }}{{ "," if not loop.last }}
    {% endfor %}
from {{ table }}
