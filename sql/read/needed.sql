{# The stored rules that some options can show, or the itemsets beyond single items that they are made of. #}
{% set may_show -%}
run_id = {{ run_id }}{{ " and not is_redundant" if hides_redundant }}
{%- if consequents %} and (consequent_id in ({{ consequents[0] or -1 }}) or consequent_id > {{ consequents[1] }}){% endif %}
{%- endset %}
select * from {{ table }}
{% if table == rules %}
where {{ may_show }}
{% else %}
where run_id = {{ run_id }} and size > 1
    {% if hides_redundant or consequents %}
    and itemset_id in (
        {% for id in ("itemset_id", "antecedent_id", "consequent_id") %}
        {{ "union " if not loop.first }}select {{ id }} from {{ rules }} where {{ may_show }}
        {% endfor %}
    )
    {% endif %}
{% endif %}
