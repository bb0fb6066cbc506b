-- Look ahead for a frequent itemset of {{ length }} items, whose subsets alone would pass a limit. From each of a few
-- frequent itemsets, take the commonest items in the long baskets that hold it, and count them together.
with seeds as (
    select id as seed, [{{ each("item_#", 1, level.size) }}] as held{{ carried(scope) }}
    from {{ level.itemsets }} order by hash(id + 1) limit {{ seeds }}
),

holders as materialized (
    select seed, items, weight{{ carried(scope) }}
    from (select * from ({{ union(parts) }}) where len(items) >= {{ length }} and weight > 0)
    cross join seeds
    where {{ each("list_contains(items, held[#])", 1, level.size, " and ") }}
),

guesses as (
    select seed, list(item) as guess, max(count) as commonest_item
    from (
        select seed, item
        from (select seed, unnest(items) as item, weight * len(items) as vote from holders)
        {% if scope.kin %}
        semi join (select item from {{ items }} where not is_category) using (item)
        {% endif %}
        group by seed, item
        qualify row_number() over (partition by seed order by sum(vote) desc, item) <= {{ length }}
    )
    join {{ frequent }} on id = item
    group by seed
    having count(*) = {{ length }}
)

select sum(weight) as count, any_value(commonest_item) as commonest_item, {{ "segment_id" if scope.is_split else 0 }}
from holders
join guesses using (seed)
where list_has_all(items, guess)
group by seed{{ carried(scope) }}
having sum(weight) >= {{ needed(scope) }}
