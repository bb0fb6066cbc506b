-- The run's segments with their numbers of rules. One that only the run before had has no baskets.
with named as (
    select distinct segment from sqlmine_store_segments where run_id in ({{ run_ids | join(", ") }}) and {{ segment }}
),

rule_counts as (
    select i.segment_id, count(*) as rule_count
    from sqlmine_store_rules as r
    join sqlmine_store_itemsets as i on i.run_id = r.run_id and i.itemset_id = r.consequent_id
    where r.run_id = {{ run.run_id }}
    group by i.segment_id
)

select
    named.segment, coalesce(shown.basket_count, 0) as basket_count, shown.min_count,
    coalesce(rule_counts.rule_count, 0) as rule_count
from named
left join sqlmine_segments as shown on shown.run_id = {{ run.run_id }} and shown.segment is not distinct from named.segment
left join sqlmine_store_segments as seg on seg.run_id = {{ run.run_id }} and seg.segment is not distinct from named.segment
left join rule_counts on rule_counts.segment_id = seg.segment_id
