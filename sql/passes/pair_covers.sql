-- Pass 2. The cover of each pair: which baskets hold it, as bits. An itemset's root is its rarest item, and its
-- cover numbers only the baskets that hold the root, in blocks of {{ BLOCK }}. Baskets whose rarest partner is the
-- same are numbered together, which leaves more blocks empty.
{# All bits of a block weigh the same. A plane is the blocks of one weight. #}
{% set planes = weights | length %}
with projections as (
    {{ projections(ordinary([baskets], giant_length), batch, batches, "weight, shard" if shards else "weight") }}
),

{% if busy_bits %}
kept as (
    -- Only the partners whose slots are busy.
    select * from (
        select root, list_filter(partners, lambda item: get_bit(bits, {{ "place + " if not is_exact }}item) = 1) as partners, weight
        {% if is_exact %}
        from projections join {{ busy_bits }} using (root)
        {% else %}
        from (select *, first_slot % {{ items.rows }} as place from (select *, {{ first_slot(slots) }} as first_slot from projections))
        join {{ busy_bits }} on stretch = first_slot // {{ items.rows }}
        {% endif %}
    )
    where len(partners) > 0
),

{% endif %}
{% set kept = "kept" if busy_bits else "projections" %}
{% if base %}
merged as (
    -- Baskets that look the same from the root become one, with a weight.
    select root, partners, sum(weight)::bigint as weight from {{ kept }} group by root, partners{{ ", sign(weight)" if scope.wanted }}
),

weighed as (
    -- Write each weight in base {{ base }}: a digit d takes d bits in its plane.
    select root, partners, plane, unnest(range(weight // worth % {{ base }}))
    from merged
    join (values {% for worth in weights %}({{ loop.index0 }}, {{ worth }}){{ ", " if not loop.last }}{% endfor %}) as planes (plane, worth) on weight // worth > 0
),

numbered as (
    select root, partners, plane, (row_number() over (partition by root, plane order by partners[-1]) - 1)::integer as number
    from weighed
),
{% else %}
numbered as (
    {% if shards %}
    -- Each shard numbers its own baskets, so that those of a common root do not meet in one task. With an order,
    -- a task that is run again gives the same numbers.
    {% endif %}
    select *, (row_number() over (partition by root{{ ", plane" if scope.wanted }}{{ ", shard order by partners" if shards else " order by partners[-1]" }}) - 1)::integer as number
    from (select root, partners, {{ "(weight < 0)::integer" if scope.wanted else 0 }} as plane{{ ", shard" if shards }} from {{ kept }})
),
{% endif %}

placed as (
    select
        root, partners,
        {% if shards %}
        ((number {{ DIV }} {{ BLOCK }} * {{ shards }} + shard) * {{ planes }} + plane)::integer as block,
        {% else %}
        number {{ DIV }} {{ BLOCK }} * {{ planes }} + plane as block,
        {% endif %}
        {% if busy and not busy_bits %}
        {{ first_slot(slots) }} as first_slot,
        {% endif %}
        {{ words("case when word = # then mark else 0 end as word_#") }}
    from (select *, number {{ DIV }} {{ WORD }} % {{ WORDS }} as word, 1::bigint << (number % {{ WORD }}) as mark from numbered)
)

select
    root, item, block * {{ parts }} + {{ part }} as block,
    {% if planes > 1 %}{{ AT }}({{ LIST }}({{ weights | join(", ") }}), block % {{ planes }} + 1){% else %}1{% endif %} as weight,
    {{ words("bit_or(word_#) as word_#") }}
from (select * {{ EXCLUDE }} (partners), {{ UNNEST }}(partners) as item from placed) as occurrences
{% if busy and not busy_bits %}
join {{ busy }} on slot = {{ slot(slots) }}
{% endif %}
group by root, item, occurrences.block
