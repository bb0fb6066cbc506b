-- The count of every item, wanted or not: the test's correction depends on how many are frequent.
select segment_id, count(*) as count
from (select distinct * {{ EXCLUDE ~ " (named) " if scope.wanted }}from {{ identified(survey, scope) }})
group by segment_id, identity
