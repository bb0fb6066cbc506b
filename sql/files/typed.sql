select
    {% for name in names %}
    {{ name | identifier }}::{{ types.get(name, "varchar") }} as {{ name | identifier }}{{ "," if not loop.last }}
    {% endfor %}
from (
{{ rows }}
)
