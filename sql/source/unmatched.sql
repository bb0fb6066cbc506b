-- The first name that matches no item, or only excluded ones, with the items that are most like it.
with first_miss as (
    select option, name, count(identity) > 0 as is_excluded
    from {{ matches }}
    left join (select distinct identity, true as is_gone from {{ matches }} where option = 'exclude') using (identity)
    group by place, option, name
    having count(identity) filter (where option = 'exclude' or is_gone is null) = 0
    order by place
    limit 1
),

items as (
    select {{ first_by("-lines", "value", "value::string") }} as item, sum(lines) as lines, name
    from {{ spellings }}
    cross join first_miss
    group by identity, name
),

nearest as (
    select {{ SLICE }}({{ ordered_list("item", "-likeness, -lines, item") }}, 1, 3) as nearest
    from (
        select item, lines, greatest(
            {{ likeness("lower(item)", "lower(name)") }},
            if(contains(lower(item), lower(trim(both '*' from name))), 0.85, 0)
        ) as likeness
        from items
    )
    where likeness >= 0.8
)

select option, name, is_excluded, nearest from first_miss cross join nearest
