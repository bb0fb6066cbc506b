{% from "macros/files.sql" import read_text %}
{# No line of text holds the character that stands in for a delimiter. #}
{% for text in texts %}
select c1 as line from {{ read_text(text, "\x1f", quote="") }}
{{ "union all" if not loop.last }}
{% endfor %}
