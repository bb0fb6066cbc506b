create table {{ table }} (
    {% for name, type in types.items() %}
    {{ name | identifier }} {{ type }}{{ "," if not loop.last }}
    {% endfor %}
)
