-- The rules, flagged.
{% set p_value = ", p_value" if is_filtered else "" %}
select itemset as itemset_id, antecedent as antecedent_id, consequent as consequent_id, is_redundant{{ p_value }}
from (
    {% for rules in single %}
    select itemset, antecedent, consequent, is_redundant{{ p_value }} from {{ rules }}
    {{ "union all" if wider or not loop.last }}
    {% endfor %}
    {% if wider %}
    select r.itemset, r.antecedent, r.consequent, unbeaten.itemset is null as is_redundant{{ p_value }}
    from ({{ union(wider) }}) as r
    left join {{ unbeaten }} as unbeaten using (itemset, consequent)
    {% endif %}
)
