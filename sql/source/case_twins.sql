-- Items that differ only in letter case: the commonest few groups, and how many groups there are.
with groups as (
    select min(identity) as one, max(identity) as other, sum(lines) as lines
    from {{ spellings }}
    group by {{ caseless("identity") }}
)

select one, other, count(*) over () from groups where one <> other order by lines desc, one limit 3
