-- The thresholds for {{ parts }} of {{ all_parts }} parts. What falls short of its share everywhere cannot be frequent.
select * replace (((min_count::hugeint * {{ parts }} + {{ all_parts - 1 }}) // {{ all_parts }})::bigint as min_count)
from {{ segments }}
