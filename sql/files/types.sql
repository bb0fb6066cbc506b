-- The first type that all of a column's text fits. Where it is exact, each value must also read back as the same text.
select
    {% for name in names %}
    {% set cell = name | identifier %}
    case
        {% for type in ("bigint", "double", "decimal(18, 2)", "date", "timestamp") %}
        when bool_and(try_cast({{ cell }} as {{ type }})::varchar is not distinct from {{ cell }})
            and count({{ cell }}) > 0 then '{{ type }}'
        {% endfor %}
        {% if name not in exact %}
        when bool_and(regexp_full_match({{ cell }}, '-?(0|[1-9]\d{0,14})(\.\d+)?'))
            and count(distinct {{ cell }}) = count(distinct try_cast({{ cell }} as double)) then 'double'
        {% endif %}
        else 'varchar'
    end{{ "," if not loop.last }}
    {% endfor %}
from (
{{ rows }}
)
