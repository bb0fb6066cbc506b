{% from "macros/masks.sql" import is_empty, mask, size_of %}
-- Split each set that holds an infrequent one. `kept` are the items that a set has settled on keeping, so that no
-- two ways of splitting lead to the same set. A set is whole once it holds no infrequent set.
with forced as (
    -- An item must go if it makes an infrequent set with the kept ones.
    select id, {{ mask(width, "bit_or(bad.set_# & ~kept_#) as gone_#") }}
    from {{ infrequent }} as bad
    cross join (select id, {{ mask(width, "kept_#") }} from {{ sets }} where not is_whole)
    where {{ size_of(width, "bad.set_# & ~kept_#") }} = 1
    group by id
),

trimmed as materialized (
    select id, {{ mask(width, "set_# & ~coalesce(gone_#, 0) as set_#") }}, {{ mask(width, "kept_#") }}
    from (select * from {{ sets }} where not is_whole)
    left join forced using (id)
),

near as (
    -- The infrequent sets that a set holds, by the first item that could go; and those of which it lacks just one item.
    select
        id,
        case when not {{ is_empty(width, "bad.set_# & ~s.set_#") }} then null
            {% for word in range(width) %}
            {% set free = "(bad.set_%d & ~kept_%d)" % (word, word) %}
            when {{ free }} > 0 then {{ WORD * word }} + bit_count(({{ free }} & -{{ free }}) - 1)::integer
            {% endfor %}
        end as first_class,
        {{ mask(width, "bit_or(bad.set_# & ~kept_#) as choice_#") }},
        {{ mask(width, "bit_or(bad.set_# & ~s.set_#) as barred_#") }}
    from {{ infrequent }} as bad
    cross join trimmed as s
    where {{ size_of(width, "bad.set_# & ~s.set_#") }} <= 1
    group by id, first_class
),

judged as materialized (
    select *
    from trimmed
    left join (
        select id, {{ mask(width, "arg_min(choice_#, first_class) as choice_#") }}, {{ mask(width, "bit_or(barred_#) as barred_#") }}
        from near
        group by id
    ) using (id)
    -- A set is not maximal if an item that it lacks is not barred by an infrequent set.
    where {{ size_of(width, "set_# | coalesce(barred_#, 0)") }} = {{ class_count }}
)

select (row_number() over ())::integer as id, *
from (
    -- A maximal part keeps the first item that could go, or one that stands in its way: try each as the first it keeps.
    select {{ mask(width, "set_# & ~(choice_# & before_#) as set_#") }}, {{ mask(width, "kept_# | bit_# as kept_#") }}, false as is_whole
    from judged
    cross join (select * from {{ bits }} where is_leader)
    where not {{ is_empty(width, "choice_# & bit_#") }}
    union all
    select {{ mask(width, "set_#") }}, {{ mask(width, "kept_#") }}, true from judged where choice_0 is null
    union all
    select * exclude (id) from {{ sets }} where is_whole
)
