{% from "macros/masks.sql" import is_empty, masks_of %}
-- What the climb still needs of L({{ level.size }}). The subsets of known maximal itemsets are pruned, but those that also
-- lie in an open set are recovered: a candidate there may have no other subsets. A smallest infrequent set is made
-- of generators, so only those are kept.
with masks as (
    {{ masks_of(width, "(select id, " ~ item_list(level.size) ~ " as items from " ~ level.itemsets ~ " where is_generator)", bits) }}
)

select * from {{ level.itemsets }}
semi join (
    select id from masks as s
    {% if open %}
    semi join {{ open }} as top on {{ is_empty(width, "s.set_# & ~top.set_#") }}
    {% endif %}
) using (id)
