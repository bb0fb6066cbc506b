{% from "macros/cells.sql" import without_spaces %}
{% from "macros/files.sql" import read_text %}
-- The rows of text files. An empty row is none, and nor is the header where it is repeated.
{% for text in texts %}
select
    {% for name in text.names %}
    nullif({{ without_spaces("c" ~ loop.index) }}, '') as {{ name | identifier }}{{ "," if not loop.last }}
    {% endfor %}
from {{ read_text(text, text.delimiter, short_rows=short_rows) }}
where case
    when c1 >= '!' and c1 <> {{ text.names[0] | literal }} then true
    else trim(concat_ws('', {{ each("c#", 1, text.names | length) }})) not in ('', {{ text.names | join | literal if text.names[1:] else "''" }})
end
{{ "union all by name" if not loop.last }}
{% endfor %}
