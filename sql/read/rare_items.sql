-- The rarer half of the items, or else those that can be the consequent of a rule with some lift. Even at a
-- confidence of 1, that is only the inverse of their support.
select distinct label
from sqlmine_store_itemsets join sqlmine_store_segments using (run_id, segment_id)
where size = 1
{% if lift is none %}
qualify percent_rank() over (order by count / basket_count) <= 0.5
{% else %}
    and basket_count / count >= {{ "%.17e" % lift }} * (1 - 1e-9)
{% endif %}
