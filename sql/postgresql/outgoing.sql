-- Rows as CSV for COPY, with each list as PostgreSQL spells an array.
copy (
    select
        {% for column in columns %}
        {% set name = column.name | identifier %}
        {% if column.is_list %}
        '{' || array_to_string(list_transform(
            {{ name }}::varchar[], lambda member: coalesce('"' || replace(replace(member, '\', '\\'), '"', '\"') || '"', 'null')
        ), ',') || '}'
        {%- else %}
        {{ name }}
        {%- endif %}{{ "," if not loop.last }}
        {% endfor %}
    from (
{{ rows }}
    )
    {% if is_keyed %}
    {# Our tables start with their keys, and an index grows fastest in their order. #}
    order by {{ each("#", 1, [2, columns | length] | min) }}
    {% endif %}
{# Unquoted, a line of just \. would end the data. #}
) to {{ path | literal }} (format csv, header false, new_line '\n'{{ ", force_quote *" if columns | length == 1 }})
