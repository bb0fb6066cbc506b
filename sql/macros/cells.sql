{# How one cell of the user's data gives items. #}
{% from "macros/text.sql" import SPACE, trimmed %}

{% set YES = "('true', 't', 'yes', 'y')" %}
{% set NO = "('false', 'f', 'no', 'n', '')" %}

{# A frame with gaps holds whole numbers as floats. Beside other columns, 7.0 has to be their 7. #}
{% macro as_text(column, is_one_of_several=false) -%}
{% set cell = column.name | identifier %}
{% if column.type in ("FLOAT", "DOUBLE") and is_one_of_several %}
{{ without_pattern(float_as_text(cell), "[.]0$") }}
{%- elif column.type in ("FLOAT", "DOUBLE") %}
{{ float_as_text(cell) }}
{%- else %}
{{ cell }}::string {{ BYTEWISE }}
{%- endif %}
{%- endmacro %}

{# The trimmed pieces of a text. Trimming is slow, so each text gets no more of it than its characters call for. #}
{% macro pieces(text, separator) -%}
{% set cut = cut_at(text, separator) %}
case
    when {{ has_pattern(text, "[^ -~]") }} then {{ TRANSFORM }}({{ cut }}, {{ lambda("piece") }} {{ quickly_trimmed("piece") }})
    {% if separator != " " %}
    when contains({{ text }}, ' ') then {{ TRANSFORM }}({{ cut }}, {{ lambda("piece") }} {{ without_spaces("piece") }})
    {% endif %}
    else {{ cut }}
end
{%- endmacro %}

{% macro without_spaces(text) -%}
case when {{ text }} like ' %' or {{ text }} like '% ' then trim({{ text }}) else {{ text }} end
{%- endmacro %}

{% macro quickly_trimmed(text) -%}
case when {{ has_pattern(text, "^[" ~ SPACE ~ "]|[" ~ SPACE ~ "]$") }} then {{ trimmed(text) }} else {{ text }} end
{%- endmacro %}

{# A JSON array gives its members, and any other JSON value itself. #}
{% macro members(cell) -%}
case
    when starts_with(ltrim({{ cell }}), '[') then from_json({{ cell }}, '["varchar"]')
    when trim({{ cell }}) <> '' then [{{ cell }} ->> '$']
end
{%- endmacro %}

{% macro is_array(text) -%}
(ltrim({{ text }}) like '[%' and {{ is_valid_json(text) }})
{%- endmacro %}

{# Whether a one-hot cell says that its item is present. #}
{% macro is_present(column) -%}
{% set cell = column.name | identifier %}
{% if column.type == "BOOLEAN" %}
{{ cell }}
{%- elif column.is_whole %}
{{ cell }} > 0
{%- elif column.is_fractional %}
{{ cell }} > 0 and not isnan({{ cell }})
{%- else %}
{% set word = "lower(" ~ trimmed(cell ~ "::string") ~ ")" %}
{% set number = "try_cast(replace(" ~ word ~ ", ',', '.') as double)" %}
case
    when {{ cell }} is null or {{ cell }}::string in ('0', 'false', 'False', 'FALSE') then false
    when {{ cell }}::string = '1' or {{ word }} in {{ YES }} then true
    when {{ word }} in {{ NO }} then false
    when {{ number }} is not null then {{ number }} > 0 and not isnan({{ number }})
    else {{ FAIL }}({{ ('The one-hot column "' ~ column.name ~ '" holds "') | literal }} || {{ cell }}::string
        || '", which is neither a number nor a yes or no. Mend it, or read the column with --attributes.')
end
{%- endif %}
{%- endmacro %}

{# Through text, so that a float or a decimal is the number that it prints as. #}
{% macro as_number(column) -%}
{% set cell = column.name | identifier %}
{% if column.is_whole or column.type == "DOUBLE" %}
{{ cell }}::double
{%- else %}
coalesce(try_cast({{ quickly_trimmed(cell ~ "::string") }} as double), case when {{ trimmed(cell ~ "::string") }} <> '' then error(
    {{ ('The column "' ~ column.name ~ '" holds "') | literal }} || {{ cell }}::string
    || '", which is no number, such as 1234.5. Mend it, convert it in --query, or read the column with --attributes.'
) end)
{%- endif %}
{%- endmacro %}

{% macro attribute(column) -%}
{% if column.is_list %}
{{ TRANSFORM }}({{ column.name | identifier }}::{{ TEXTS }}, {{ lambda("member") }} {{ _named(column, "member") }})
{%- elif column.can_be_blank %}
{{ _named(column, as_text(column)) }}
{%- else %}
{{ (column.name ~ "=") | literal }} || {{ as_text(column) }}
{%- endif %}
{%- endmacro %}

{# White space at the end is left for the survey, which finds it in each distinct value and not in each cell. #}
{% macro _named(column, text) -%}
{{ (column.name ~ "=") | literal }} || case when ({{ text }}) between '!' and '~' then {{ text }} else nullif({{ trimmed(text) }}, '') end
{%- endmacro %}
