{# Columns are named by their places, since a query may repeat a name. Each is sent as text that DuckDB reads exactly. #}
copy (
    select
        {% for field in fields %}
        {% set cell = "c" ~ field.place %}
        {% if field.is_array %}
        to_json(case when array_ndims({{ cell }}) > 1 then array(select unnest({{ cell }})) else {{ cell }} end::text[])
        {%- elif field.type == "numeric" and field.column.is_text %}
        trim_scale(nullif({{ cell }}, 'NaN'))
        {%- elif field.type == "numeric" %}
        nullif({{ cell }}, 'NaN')
        {%- elif field.type == "timestamptz" %}
        {{ cell }} at time zone 'UTC'
        {%- else %}
        {{ cell }}{{ "::text" if field.column.is_text }}
        {%- endif %}{{ "," if not loop.last }}
        {% endfor %}
    from (
{{ rows }}
    ) as source ({{ each("c#", 0, width - 1) }})
{# With these, no row is an empty line, which a reader might pass over. #}
) to stdout (format csv, null 'null'{{ ", force_quote *" if fields | length == 1 }})
