-- Give rows from another kind of store the types that they have in DuckDB.
insert into {{ table }}
select
    {% for column in columns %}
    {{ column.name | identifier }}::{{ "varchar::" if is_loose and not column.is_whole }}{{ "json::" if is_loose and column.is_list }}{{ column.type }}{{ "," if not loop.last }}
    {% endfor %}
from {{ copy }}
