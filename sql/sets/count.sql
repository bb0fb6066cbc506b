-- Count sets of any sizes. A basket holds a set if it holds each pair of the root and another item.
select id, {{ counts(scope, "weight", bits_set("word_#")) }}
from (
    select id, weight, {{ words("bit_and(word_#) as word_#") }}
    from (
        select id, items[1] as root, unnest(items[2:]) as item, len(items)::integer - 1 as pairs
        from {{ sets }}{{ " where id % " ~ batches ~ " = " ~ batch if batches > 1 }}
    )
    join {{ covers }} using (root, item)
    group by id, block, weight, pairs
    having count(*) = pairs
)
group by id
