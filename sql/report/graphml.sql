{# Rules as a directed graph, a line of XML for each row. A rule is a node, so that it can have several items on a side:
   an edge comes to it from each item of its antecedent, and goes from it to each item of its consequent. #}
{% set types = {"BIGINT": "long", "INTEGER": "long", "DOUBLE": "double", "BOOLEAN": "boolean", "VARCHAR": "string"} %}
{% set attributes = columns.items() | selectattr(1, "in", types) | rejectattr(0, "eq", "rule") | list %}
{# XML has no way to write most control characters. #}
{% macro escaped(text) -%}
regexp_replace(
    {% for _ in range(6) %}replace({% endfor %}{{ text }}, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), chr(9), '&#9;'), chr(10), '&#10;'), chr(13), '&#13;'),
    '[\x00-\x1f\x{fffe}\x{ffff}]', chr(65533), 'g'
)
{%- endmacro %}
{# NULL where the value is, and `concat` then leaves it out. #}
{% macro data(key, value) %}'<data key="{{ key }}">' || {{ value }} || '</data>'{% endmacro %}
copy (
    with rules as not materialized ({{ rows }}),

    items as materialized (
        select item, 'item' || row_number() over (order by item) as id
        from (select distinct unnest(antecedent || consequent) as item from rules)
    )

    select unnest([
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        {% for name, type in [("label", "VARCHAR"), ("kind", "VARCHAR")] + attributes %}
        '<key id="{{ name }}" for="node" attr.name="{{ name }}" attr.type="{{ types[type] }}"/>',
        {% endfor %}
        '<key id="side" for="edge" attr.name="side" attr.type="string"/>',
        '<graph id="rules" edgedefault="directed">'
    ])
    union all
    (
        select concat('<node id="', id, '">', {{ data("label", escaped("item")) }}, {{ data("kind", "'item'") }}, '</node>')
        from items order by item
    )
    union all
    select concat(
        '<node id="rule', rule_id, '">', {{ data("label", escaped("rule")) }}, {{ data("kind", "'rule'") }},
        {% for name, type in attributes %}
        {{ data(name, escaped(name | identifier) if type == "VARCHAR" else name | identifier) }},
        {% endfor %}
        '</node>'
    )
    from rules
    {% for side, source, target in (("antecedent", "id", "'rule', rule_id"), ("consequent", "'rule', rule_id", "id")) %}
    union all
    (
        select concat('<edge source="', {{ source }}, '" target="', {{ target }}, '">', {{ data("side", side | literal) }}, '</edge>')
        from (select rule_id, unnest({{ side }}) as item from rules)
        join items using (item)
        order by rule_id, item
    )
    {% endfor %}
    union all
    select '</graph></graphml>'
) to {{ path | literal }} (format csv, header false, quote '', escape '', delimiter {{ "\t" | literal }})
