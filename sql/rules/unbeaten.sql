-- Drop each rule that is matched or beaten by one whose antecedent lacks {{ "any number of items" if deep else "one item" }}.
-- Such a rival is confident itself, so it is among the rivals.
with recursive general (id, place, subset) as (
    {% if deep %}
    select * from {{ subsets }} semi join {{ rules }} on id = antecedent
    union all
    -- Dropping items from left to right reaches each subset once.
    select g.id, s.place, s.subset from {{ subsets }} as s join general as g on s.id = g.subset and s.place >= g.place
    {% else %}
    select * from {{ subsets }}
    {% endif %}
),

beaten as (
    select r.itemset, r.consequent
    from general as g
    join {{ rules }} as r on r.antecedent = g.id
    join {{ rivals }} as rival on rival.antecedent = g.subset and rival.consequent = r.consequent
    {% set one = wide(1) ~ " * " if is_wide else "" %}
    where {{ one }}rival.count * r.antecedent_count >= {{ one }}r.count * rival.antecedent_count
)

select * from {{ rules }} anti join beaten using (itemset, consequent)
