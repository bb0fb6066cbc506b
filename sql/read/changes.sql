-- The largest moves first. A rule that is new or gone has moved by its whole confidence.
select *, array_to_string(antecedent, ', ') || ' => ' || array_to_string(consequent, ', ') as rule
from sqlmine_rule_changes
where job = {{ job | literal }} and {{ segment }}
order by
    {% for measure in ("confidence", "lift") %}
    abs(coalesce({{ measure }}, 0) - coalesce(previous_{{ measure }}, 0)) desc,
    {% endfor %}
    antecedent, consequent, segment
limit {{ limit | literal }}
