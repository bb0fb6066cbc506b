-- The name and the count of every item in each segment, however rare.
select segment_id, name, count
from (
    select segment_id, identity, sum(share)::bigint as count
    from (
        select segment_id, identity, {{ "max(degree)" if scope.fraction_bits else 1 }} as share
        from {{ identified(survey, scope) }}
        group by segment_id, identity, {{ each("basket_#", 1, survey.keys | length) }}
    )
    group by segment_id, identity
)
join (select identity, {{ commonest_spelling(survey) }} as name from {{ survey.spellings }} group by identity) using (identity)
