{% from "macros/runs.sql" import whole %}
-- The items of the page's rules, and each segment's commonest, ranked from 1 for the commonest.
with ranked as (
    select
        s.place, seg.segment, i.label as item, {{ whole("i.count") }} as count,
        row_number() over (partition by s.place order by i.count desc, i.label) as rank
    from sqlmine_store_itemsets as i
    join sqlmine_store_segments as seg using (run_id, segment_id)
    join {{ segments }} as s on s.segment is not distinct from seg.segment
    where i.run_id = {{ run.run_id }} and i.size = 1
),

in_rules as (
    select place, unnest(antecedent || consequent) as item from {{ rules }}
)

select * from ranked as i
where rank <= {{ commonest }} or exists (select 1 from in_rules as r where r.place = i.place and r.item = i.item)
