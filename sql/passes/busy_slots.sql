-- Pass 2. Every pair of frequent items is a candidate, so no join is needed: tally the pairs in the baskets, each in
-- a numbered slot. A frequent pair's slot is busy, even where pairs share slots (Park, Chen and Yu, 1995).
{# Segments have their own thresholds, so there a basket is worth a share of one scale. #}
{% set is_scaled = scope.is_split and not (giants and is_exact) %}
{% set scale = 65536 if is_scaled else scope.min_count - untallied %}
with projections as (
    {{ projections(ordinary(parts, giant_length)) }}{{ " and weight > 0" if scope.wanted }}
),

tallies as (
    select {{ slot(slots) }} as slot, {{ "sum(worth * weight)" if is_scaled else "sum(weight)" if base else "count(*)" }} as tally
    from (
        select first_slot, {{ UNNEST }}(partners) as item, weight{{ ", worth" if is_scaled }}
        from (
            select
                {{ first_slot(slots) }} as first_slot, partners, weight{% if is_scaled %},
                {{ AT }}((
                    select {{ ordered_list("ceil(%d / (min_count - %d))::integer" % (scale, untallied), "item") }}
                    from {{ items }} join {{ scope.segments }} using (segment_id)
                ), root + 1) as worth{% endif +%}
            from projections
        )
    )
    group by slot
)
{%- if giants and is_exact %},

{% include "passes/busy_with_giants.sql" %}
{% else +%}

select slot from tallies where tally >= {{ scale }}
{% endif %}
