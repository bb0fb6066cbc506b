{% from "macros/cells.sql" import as_number, as_text, attribute %}

{# The columns basket_1, basket_2, ... Without a key, each row is a basket. #}
{% macro basket_keys(keys) -%}
{% for key in keys %}
{{ key.name | identifier }}{{ " " ~ BYTEWISE if key.is_text }} as basket_{{ loop.index }}{{ ", " if not loop.last }}
{%- else %}
{{ row_id() }} as basket_1
{%- endfor %}
{%- endmacro %}

{# What else a row says of its lines, with a comma after each column. #}
{% macro row_facts(layout) -%}
{% for column in layout.by %}{{ unpadded(as_text(column)) }} as segment, {% endfor %}
{% for column in layout.categories %}{{ attribute(column) }} as category_{{ loop.index }}, {% endfor %}
{% for column in layout.numbers %}{{ as_number(column) }} as number_{{ loop.index }}, {% endfor %}
{% for column in layout.time %}{{ column.name | identifier }} as time, {% endfor %}
{%- endmacro %}
