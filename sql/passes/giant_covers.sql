-- Pass 2. Add the giant baskets to the cover of each pair that may be frequent.
with near as (
    {% if given %}
    select root, item from {{ given }}
    {% elif is_exact %}
    select {{ pair_in_slot() }} from {{ busy }}
    {% else %}
    -- The giants are too few to make a pair frequent alone, so the other baskets must bring it near enough.
    select root, item from {{ covers }}
    group by root, item
    having sum({{ bits_set("word_#") }}) >= {{ scope.min_count - untallied }}
    {% endif %}
)

select near.root, near.item, x.block, x.weight, {{ words("x.word_# & y.word_# as word_#") }}
from near
join {{ giants }} as x on x.item = near.root
join {{ giants }} as y on y.item = near.item and y.block = x.block
where {{ words("(x.word_# & y.word_#)", " | ") }} <> 0
