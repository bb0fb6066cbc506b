{# The column `time` of the lines, as a timestamp in UTC; NULL where it holds no date. A number must lie between 1973
   and 5138 as seconds: 20260331, or a number of milliseconds, would otherwise be read as a date far from the true one. #}
{% macro moment(column) -%}
{% if column.type == "DATE" or column.type.startswith("TIMESTAMP") and not column.is_list %}
time::timestamp
{%- else %}
{% set text = "trim(time::string)" %}
case
    when {{ has_pattern(text, "^\\d{4}[-/]\\d\\d?[-/]\\d") }} then {{ text_as_time(text) }}::timestamp
    when try_cast({{ text }} as double) between 1e8 and 1e11 then to_timestamp(try_cast({{ text }} as double))::timestamp
end
{%- endif %}
{%- endmacro %}
