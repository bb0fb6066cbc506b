-- The prefix tree of the baskets, commonest items first. A node is its item and the path above it, and its weight
-- is the number of baskets that pass through it. The nodes of one item are that item's conditional pattern base.
select root as suffix, partners as path, sum(weight)::bigint as weight
from ({{ projections("(" ~ union(parts) ~ ")", batch, batches) }})
group by suffix, path{{ ", sign(weight)" if scope.wanted }}
