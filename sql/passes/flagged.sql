-- L({{ level.size }}), named and flagged, as the store keeps it.
with supersets as (
    {% if above %}
    select {{ place_in(level, "subset") }} as place, max(count) as count
    from (select count, unnest([{{ each("subset_#", 1, above.size) }}]) as subset from {{ above.itemsets }})
    group by place
    {% else %}
    select null::integer as place, null::bigint as count
    {% endif %}
),

labelled as (
    select *, list_sort([{{ each("places[item_# + 1]", 1, level.size) }}]) as sorted
    from {{ level.itemsets }} cross join {{ names }}
)

select
    id as itemset_id, {{ "" if scope.is_split else "0 as " }}segment_id, {{ level.size }} as size, i.count,
    concat_ws(', ', {{ each("names[sorted[#]]", 1, level.size) }}) as label,
    case when is_ambiguous then list_select(names, sorted) end as items,
    {{ "item_1" if level.size == 2 else "null::integer" }} as first_id,
    {{ "item_2" if level.size == 2 else "null::integer" }} as second_id,
    coalesce(s.count < i.count, true) as is_closed,
    s.count is null as is_maximal,
    is_generator,
    {{ is_wanted(scope) }} as is_wanted
from labelled as i
left join supersets as s on s.place::integer = id - {{ level.first_id }}
