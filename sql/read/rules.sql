{% extends "read/rows.sql" %}
{% block filters %}
        {% if antecedent is not none %}
        and list_has_any(antecedent, {{ antecedent | literal }})
        {% endif %}
        {% if consequent is not none %}
        and list_has_all({{ consequent | literal }}, consequent)
        {% endif %}
        {% if confidence %}
        and {{ "confidence >= %.17e" % options.min_confidence if is_fuzzy else at_least("count", "antecedent_count", confidence) }}
        {% endif %}
        {% if lift %}
        and {{ "lift >= %.17e" % options.min_lift if is_fuzzy else at_least(total ~ " * count", "antecedent_count * consequent_count", lift) }}
        {% endif %}
        {% if options.hide_redundant %}
        and not is_redundant
        {% endif %}
{% endblock %}
