-- Rows in the types that SQLite has.
select
    {% for column in columns %}
    {% set name = column.name | identifier %}
    {% if column.is_list %}to_json({{ name }})::varchar
    {%- elif column.type == "BOOLEAN" %}{{ name }}::integer
    {%- elif column.is_whole %}{{ name }}
    {%- else %}{{ name }}::{{ "double" if column.is_fractional else "varchar" }}
    {%- endif %} as {{ name }}{{ "," if not loop.last }}
    {% endfor %}
from (
{{ rows }}
)
