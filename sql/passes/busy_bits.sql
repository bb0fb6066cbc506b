-- The busy slots as bits, which are faster to test than rows are to join.
{% if is_exact %}
select root, bitstring_agg(item, 0, {{ items.rows }}) as bits from (select {{ pair_in_slot() }} from {{ busy }}) group by root
{% else %}
-- They are cut into stretches that overlap by half, so that all the slots of one root lie in one.
select stretch, bitstring_agg(place, 0, {{ 2 * items.rows }}) as bits
from (
    select slot::integer // {{ items.rows }} - back as stretch, slot::integer % {{ items.rows }} + back * {{ items.rows }} as place
    from {{ busy }} cross join (values (0), (1)) as halves (back)
)
group by stretch
{% endif %}
