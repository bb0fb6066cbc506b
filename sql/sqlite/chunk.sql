{# JSON cannot hold a blob, and would round a real. #}
-- A range of rows, with each column as one JSON array.
select
    {% for column in columns %}
    {% set cell = column.name | identifier %}
    json_group_array(case typeof({{ cell }}) when 'real' then quote({{ cell }}) when 'blob' then hex({{ cell }}) else {{ cell }} end) as {{ cell }}{{ "," if not loop.last }}
    {% endfor %}
from {{ table }}
where _rowid_ between ? and ?
