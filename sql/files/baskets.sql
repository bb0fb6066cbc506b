{% from "macros/cells.sql" import pieces %}
{% set cut = "\\Q" ~ separator ~ "\\E" %}
{% set quoted = '"(?:[^"]|"")*"' %}
-- A file with one basket on each line, as one row for each basket and item. A line without an item is no basket.
with numbered as (
    select row_number() over () as basket, line from ({{ lines }})
),

cut as (
    select
        basket,
        case
            -- As a spreadsheet saves it, an item that holds the separator or a quote stands in quotes.
            when contains(line, '"') then list_transform(
                regexp_extract_all(line, {{ ("( *" ~ quoted ~ " *|.*?)(?:" ~ cut ~ "|$)") | literal }}, 1),
                lambda cell: case
                    when regexp_full_match(trim(cell), {{ quoted | literal }}) then trim(replace(trim(cell)[2:-2], '""', '"'))
                    else {{ trimmed("cell") }}
                end
            )
            else {{ pieces("line", separator) | indent(12) }}
        end as items
    from numbered
)

select basket, item from (select basket, unnest(items) as item from cut) where item <> ''
