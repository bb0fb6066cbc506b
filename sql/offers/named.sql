select segment_id, basket::varchar as basket, rank, name as item, rule_id, rule, confidence, lift
from {{ best }} join {{ offers }} using (offer)
