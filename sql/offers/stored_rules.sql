-- The rules that may give an offer.
select rule_id, segment, antecedent, consequent, rule, size, confidence, lift
from sqlmine_rules
where run_id = {{ run_id }} and {{ segment }}
    {% if has_rivals %}
    -- Where a redundant rule applies, so does a shorter one that is at least as confident.
    and not is_redundant
    {% endif %}
    {% if held is not none %}
    and list_has_all({{ held | literal }}, antecedent)
    {% endif %}
