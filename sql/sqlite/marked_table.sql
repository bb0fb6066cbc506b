create table {{ table }} (
    {% for column in columns %}
    {{ column.name | identifier }},
    {% endfor %}
    constraint {{ comment | identifier }} check (1)
)
