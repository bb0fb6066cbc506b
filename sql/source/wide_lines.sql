{% from "macros/cells.sql" import as_text, attribute, is_present, members, pieces %}
{% from "macros/keys.sql" import basket_keys, row_facts %}
{# Each column gives either one item or a list of them. #}
{% set single, lists = [], [] %}
{% for column in layout.items %}
    {% set cell = column.name | identifier %}
    {% if column.is_list or column.is_json %}
        {% set listed = members(cell) if column.is_json else cell if is_whole else cell ~ "::" ~ TEXTS %}
        {% set cut = flattened(TRANSFORM ~ "(" ~ listed ~ ", " ~ lambda("member") ~ " " ~ pieces("member", layout.split) ~ ")") if layout.split %}
        {% set _ = lists.append(cut if layout.split else listed) %}
    {% elif layout.split %}
        {% set _ = lists.append(pieces(as_text(column), layout.split)) %}
    {% else %}
        {% set _ = single.append(cell if is_whole else as_text(column, layout.items[1:])) %}
    {% endif %}
{% endfor %}
{% for column in layout.one_hot %}
    {% set _ = single.append("case when " ~ is_present(column) ~ " then " ~ (column.name | literal) ~ " end") %}
{% endfor %}
{% for column in layout.attributes %}
    {% set _ = (lists if column.is_list else single).append(attribute(column)) %}
{% endfor %}
{% set parts = lists + ([LIST ~ "(\n" ~ single | join(",\n") ~ "\n)"] if single else []) or [LIST ~ "()::" ~ TEXTS] %}
-- Rows that hold several items, as one line for each basket and item.
with listed as (
    select
        {{ basket_keys(layout.keys) }}, {{ row_facts(layout) }}
        {{ (concatenated(parts) if parts[1:] else parts[0]) | indent(8) }} as items
    from {{ rows }}
)

-- A row's first line always stays: it makes a basket without items count, and a row without a key count once.
select * {{ EXCLUDE }} (value, is_first){{ " replace (" ~ each("if(is_first, number_#, null) as number_#", 1, layout.numbers | length) ~ ")" if layout.numbers }}, value{{ " " ~ BYTEWISE ~ " as value" if not is_whole }}
from (select * {{ EXCLUDE }} (items), {{ with_first("items", "value") }} from listed)
where is_first or value is not null{{ " and " ~ has_key(layout.keys) if layout.keys }}
