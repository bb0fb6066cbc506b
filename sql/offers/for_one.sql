select item, rule, confidence, lift from {{ offers }} order by rank
