-- Chunks of rows from SQLite, each a line of the file with one array for each column.
select
    {% for column in columns %}
    unnest(c{{ loop.index0 }}) as {{ column.name | identifier }}{{ "," if not loop.last }}
    {% endfor %}
from read_json(
    {{ path | literal }}, format = 'newline_delimited', maximum_object_size = {{ 4 * longest + 1024 }},
    columns = { {% for column in columns %}c{{ loop.index0 }}: '{{ column.type }}[]'{{ ", " if not loop.last }}{% endfor %} }
)
