{% extends "read/rows.sql" %}
{% block filters %}
        {% if item is not none %}
        and list_has_any(items, {{ item | literal }})
        {% endif %}
        {% if options.min_length %}
        and size >= {{ options.min_length }}
        {% endif %}
        {% for flag, wanted in (("is_closed", options.closed), ("is_maximal", options.maximal), ("is_generator", options.generators)) if wanted %}
        and {{ flag }}
        {% endfor %}
{% endblock %}
