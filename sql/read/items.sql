-- The frequent items that a name means: the item of that name, or else all that match it as a pattern.
with items as (
    select unnest({{ items_of("i") }}) as item from sqlmine_store_itemsets as i
    where run_id = {{ run_id }}{{ " and size = 1" if not is_maximal }}
    union
    select items[1] from sqlmine_store_border where run_id = {{ run_id }} and size = 1
),

ranked as (
    select
        item,
        case
            when {{ normal_form("item") }} = {{ normal_form(name | literal) }} then 1
            when {{ caseless(normal_form("item")) }} = {{ caseless(normal_form(name | literal)) }} then 2
            when item ilike {{ pattern | literal }} escape '\' then 3
        end as fit
    from items
)

select item from ranked where fit = (select min(fit) from ranked)
