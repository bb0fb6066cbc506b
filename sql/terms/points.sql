-- The numbers on a scale from 0 to 1.{{ " Those that nearly coincide become one point, at their mean." if cells }}
select sum(x * times) / sum(times) as x, sum(times)::double as times
from (select (number / 2 - {{ "%.17e" % (lowest / 2) }}) / {{ "%.17e" % (highest / 2 - lowest / 2) }} as x, times from {{ values }})
group by {{ "floor(x * " ~ cells ~ ")" if cells else "x" }}
