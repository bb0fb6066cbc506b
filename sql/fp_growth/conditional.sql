-- The conditional trees of all the suffixes of {{ k - 1 }} items. Each path of a base keeps only the items that are
-- frequent there, as the ids of the itemsets that they make with the suffix, and equal prefixes become one node.
with paths as (
    select list_sort(list(id)) as items, weight
    from (
        select rowid as node, suffix, unnest(path) as member, weight
        from {{ tree }}{{ " where suffix % " ~ batches ~ " = " ~ batch if batches > 1 }}
    )
    join (select id, subset_{{ k }}, subset_{{ k - 1 }} from {{ frequent }}) on subset_{{ k }} = suffix and subset_{{ k - 1 }} = member
    group by node, weight
    having count(*) > 1
)

select root as suffix, partners as path, sum(weight)::bigint as weight
from ({{ projections("paths") }})
group by suffix, path{{ ", sign(weight)" if scope.wanted }}
