{% set room = [spool.longest + 1024, 2000000] | max %}
-- The rows that COPY sent.
select
    {% for column in columns %}
    {{ "from_json(c%d, '[\"%s\"]')" % (loop.index0, column.element.type) if column.is_list else "c%d" % loop.index0 }} as {{ column.name | identifier }}{{ "," if not loop.last }}
    {% endfor %}
from read_csv(
    {{ spool.path | literal }}, auto_detect = false, header = false, hive_partitioning = false,
    delim = ',', quote = '"', escape = '"', new_line = '\n', nullstr = 'null', allow_quoted_nulls = false,
    {# A thread that starts in the middle of the file cannot tell a line break in a value from the end of a row. #}
    parallel = {{ (spool.lines == spool.rows) | literal }}, max_line_size = {{ room }}, buffer_size = {{ 4 * room }},
    columns = { {% for column in columns %}c{{ loop.index0 }}: '{{ "VARCHAR" if column.is_list else column.type }}'{{ ", " if not loop.last }}{% endfor %} }
)
