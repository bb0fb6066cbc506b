-- Add what the sets of {{ k }} items have met since the last stop. A box is a set that is on course to be frequent.
select * exclude (looks_frequent) replace (looks_frequent as is_box, looks_frequent and not is_box as is_new_box)
from (
    select *, marked * {{ stops }} >= needed * stops and marked >= least(needed, {{ least_count }}) as looks_frequent
    from (
        select s.* replace (
            s.count + coalesce(met.count, 0) as count, s.marked + coalesce(met.marked, 0) as marked,
            coalesce(met.needed, s.needed) as needed, s.stops + (met.id is not null)::integer as stops
        )
        from {{ sets }} as s
        left join {{ met }} as met on met.id = s.id
    )
)
