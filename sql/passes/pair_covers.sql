-- Pass 2. The cover of each pair: which baskets hold it, as bits. An itemset's root is its rarest item, and its
-- cover numbers only the baskets that hold the root, in blocks of {{ BLOCK }}.
{# All bits of a block weigh the same. A plane is the blocks of one weight. #}
{% set planes = weights | length %}
{% if base %}
with projections as (
    {{ projections(baskets, batch, batches) }}
),

merged as (
    -- Baskets that look the same from the root become one, with a weight.
    select root, partners, sum(weight)::bigint as weight from projections group by root, partners{{ ", sign(weight)" if scope.wanted }}
),

weighed as (
    -- Write each weight in base {{ base }}: a digit d takes d bits in its plane.
    select root, partners, plane, unnest(range(weight // worth % {{ base }}))
    from merged
    join (values {% for worth in weights %}({{ loop.index0 }}, {{ worth }}){{ ", " if not loop.last }}{% endfor %}) as planes (plane, worth) on weight // worth > 0
),

numbered as (
    select root, partners, plane, (row_number() over (partition by root, plane) - 1)::integer as number from weighed
),
{% elif shards %}
with projections as (
    {{ projections(baskets, batch, batches, "weight, shard") }}
),

numbered as (
    -- Each shard numbers its own baskets, so that those of a common root do not meet in one task. With an order,
    -- a task that is run again gives the same numbers.
    select *, (row_number() over (partition by root, shard, plane order by partners) - 1)::integer as number
    from (select root, partners, shard, (weight < 0)::integer as plane from projections)
),
{% else %}
with baskets as not materialized (
    select rowid::integer as basket, * from {{ baskets }}{{ " where len(items) < " ~ giant_length if giant_length }}
),

numbered as (
    -- Lists are slow to sort, so they are looked up afterwards.
    select root, items[:place - 1] as partners, plane, number
    from (
        select *, (row_number() over (partition by root{{ ", plane" if scope.wanted }}) - 1)::integer as number
        from (
            select
                basket, unnest(items) as root, generate_subscripts(items, 1)::integer as place,
                {{ "(weight < 0)::integer" if scope.wanted else 0 }} as plane
            from baskets
        )
        {% if is_exact %}
        join (select distinct root from (select {{ pair_in_slot() }} from {{ busy }})) using (root)
        {% endif %}
        where place > 1{{ " and root % " ~ batches ~ " = " ~ batch if batches > 1 }}
    )
    join baskets using (basket)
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
        {% if busy %}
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
{% if busy %}
join {{ busy }} on slot = {{ slot(slots) }}
{% endif %}
group by root, item, occurrences.block
