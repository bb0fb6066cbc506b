-- The frequent pairs among the page's items. Should they not all fit, those that the heat map is likeliest to show
-- come first: pairs of the commonest items, and then pairs that are in a rule together.
with in_rules as (
    select distinct place, item, other_item
    from (select place, antecedent || consequent as items from {{ rules }})
    cross join unnest(items) as one (item)
    cross join unnest(items) as other (other_item)
)

select x.place, [x.item, y.item], p.count, round(p.lift, 4)
from sqlmine_pairs as p
join {{ items }} as x on x.item = p.item and x.segment is not distinct from p.segment
join {{ items }} as y on y.item = p.other_item and y.place = x.place
left join in_rules as r on r.place = x.place and r.item = x.item and r.other_item = y.item
where p.run_id = {{ run.run_id }} and x.rank < y.rank
order by y.rank > {{ commonest }}, r.place is null, y.rank, x.rank, x.place
limit {{ most }}
