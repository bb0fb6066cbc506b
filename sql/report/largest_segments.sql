-- The segments of the page, numbered from 0 for the largest. Those without a rule come last.
select row_number() over (order by rule_count = 0, basket_count desc, segment nulls last) - 1 as place, *
from {{ segments }}
qualify place < {{ most }}
