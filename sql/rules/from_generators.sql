-- The rules that may not be redundant. If an antecedent is no generator, a subset of it gives the same confidence.
select itemset, antecedent, consequent, count, antecedent_count
from ({{ union(rules) }})
where from_generator
