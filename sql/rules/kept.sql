-- Those of the confident rules of {{ size }} items that the other options keep.
with rules as (
    select r.*, x.count as a, y.count as c, seg.basket_count as total{{ ", seg.frequent_items" if significance }}
    from {{ rules }} as r
    join {{ left.itemsets }} as x on x.id = r.antecedent
    join {{ right.itemsets }} as y on y.id = r.consequent
    {% if scope.is_split %}
    join {{ segments }} as seg on seg.segment_id = y.segment_id
    {% else %}
    cross join {{ segments }} as seg
    {% endif %}
    where true
        {% if lift %}
        and {{ at_least("seg.basket_count * r.count", "x.count * y.count", lift) }}
        {% endif %}
        {% if options.antecedent %}
        and x.named & {{ ANTECEDENT }} <> 0
        {% endif %}
        {% if options.consequent %}
        and y.named & {{ NO_CONSEQUENT }} = 0
        {% endif %}
)
{%- if significance %},

{% include "rules/fisher.sql" %}
{% else +%}

select * exclude (a, c, total), null::double as p_value from rules
{% endif %}
