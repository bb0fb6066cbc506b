{# In CSV a list is a JSON array, and text that a spreadsheet would run as a formula gets an apostrophe before it. #}
copy (
    select
        {% for name, type in columns.items() %}
        {% if format == "csv" and type == "VARCHAR[]" %}
        to_json({{ name | identifier }})
        {%- elif format == "csv" and type == "VARCHAR" %}
        regexp_replace({{ name | identifier }}, '^(\s*[=+\-@]|[\t\r])', '''\1')
        {%- else %}
        {{ name | identifier }}
        {%- endif %} as {{ name | identifier }}{{ "," if not loop.last }}
        {% endfor %}
    from ({{ rows }})
) to {{ path | literal }} ({{ {"csv": "format csv, header", "json": "format json, array", "jsonl": "format json"}[format] }})
