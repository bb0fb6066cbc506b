{# The confident rules in a table from judged.sql, one in each row. #}
(select * from (
    select
        id as itemset, count,
        unnest([{{ each("subset_#", 1, k) }}]) as antecedent,
        unnest([{{ each("item_#", 1, k) }}]) as consequent,
        unnest([{{ each("rule_#", 1, k) }}]) as is_redundant
    from {{ judged }}
) where is_redundant is not null)
