-- Each item with the bit of its class, and all the bits before that.
select
    *,
    {% for word in range(width) %}
    {{ bit_in_word("class", word) }} as bit_{{ word }},
    case when class // {{ WORD }} > {{ word }} then -1 when bit_{{ word }} > 0 then bit_{{ word }} - 1 else 0 end as before_{{ word }},
    {% endfor %}
from {{ classes }}
