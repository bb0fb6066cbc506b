{# Reads the copy of a text file strictly, as text, into the columns c1, c2, ... Nothing is guessed and no row skipped. #}
{% macro read_text(text, delimiter, quote='"', short_rows=false) -%}
read_csv(
    {{ text.path | literal }}, auto_detect = false, header = false, hive_partitioning = false, new_line = '\n',
    delim = {{ delimiter | literal }}, quote = {{ quote | literal }}, escape = {{ quote | literal }},
    {% if short_rows %}
    null_padding = true, parallel = false,
    {% endif %}
    columns = { {{ each("c#: 'varchar'", 1, text.names | length) }} }
)
{%- endmacro %}
