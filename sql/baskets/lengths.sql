-- How long the baskets are, longest first.
select {{ LEN }}(items) as length, count(*), sum(abs(weight))
from ({{ union(parts) }})
group by length
order by length desc
