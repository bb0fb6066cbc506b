-- The rules of {{ k }} items that have one on the right, {{ k }} in each itemset's row.
-- rule_j is about the one that gives item_j: NULL if it is not confident, else whether it is redundant.
{% if best or k == 2 %}
-- best_j is the highest confidence with which any part of its antecedent gives item_j.
{% endif %}
{# A confidence in a form that compares exactly. Doubles tell apart all fractions with denominators below 2^26. #}
{% macro own(j) -%}
{% if basket_count < 2 ** 26 %}z.count / count_{{ j }}{% else %}{{ wide("z.count") }} * {{ wide(2 ** 84) }} // count_{{ j }}{% endif %}
{%- endmacro %}
select
    z.id, z.count, {{ each("z.item_#", 1, k) }}, {{ each("z.subset_#", 1, k) }},
    {% for j in range(1, k + 1) %}
    {# An antecedent that is no generator has a subset with the same confidence, so there its rule is redundant. #}
    {% set is_redundant = "rival_" ~ j ~ " >= " ~ own(j) if best else (k > 2) | literal %}
    case when {{ at_least("z.count", "count_" ~ j, confidence) }} then {{ is_redundant }} end as rule_{{ j }}
    {%- if level.generators %}, {{ "greatest(rival_" ~ j ~ ", " ~ own(j) ~ ")" if best else own(j) }} as best_{{ j }}{% endif %}{{ "," if not loop.last }}
    {% endfor %}
from {{ level.itemsets }} as z
{% if best %}
join (
    -- The subset that lacks item_i has its later items one place earlier.
    select
        place,
        {% for j in range(1, k + 1) %}
        max(case{{ " when i < %d then best_%d" % (j, j - 1) if j > 1 }}{{ " when i > %d then best_%d" % (j, j) if j < k }} end) as rival_{{ j }}{{ "," if not loop.last }}
        {% endfor %}
    from (
        select
            {{ place_in(level, "id") }} as place,
            unnest([{{ each("#", 1, k) }}]) as i, unnest([{{ each("subset_#", 1, k) }}]) as subset
        from {{ level.itemsets }}
    )
    join {{ best }} as s on s.id = subset
    group by place
) on place::integer = z.id - {{ level.first_id }}
{% endif %}
