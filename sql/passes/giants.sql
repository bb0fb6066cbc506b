-- Pass 2. The longest baskets hold too many pairs to list. For each item: which of them hold it, in blocks below 0.
select
    item, -1 - number // {{ BLOCK }} * 2 - (weight < 0)::integer as block, weight,
    {% for word in range(WORDS) %}
    bit_or({{ bit_in_word("number % " ~ BLOCK, word) }}) as word_{{ word }}{{ "," if not loop.last }}
    {% endfor %}
from (
    select unnest(items) as item, weight, number
    from (
        select items, weight, (row_number() over (partition by weight) - 1)::integer as number
        from ({{ union(parts) }}) where len(items) >= {{ giant_length }}
    )
)
group by item, block, weight
