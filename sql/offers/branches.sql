-- The prefix tree of the paths. From the node `parent`, which is 0 at the root, `item` leads to `node`.
with nodes as materialized (
    select (row_number() over ())::integer as node, prefix, bool_or(is_inner) as is_inner
    from (select path[:length] as prefix, length < len(path) as is_inner from (select path, generate_subscripts(path, 1) as length from {{ paths }}))
    group by prefix
)

select coalesce(above.node, 0) as parent, nodes.prefix[-1] as item, nodes.node, nodes.is_inner, nodes.prefix
from nodes
left join nodes as above on above.prefix = nodes.prefix[:-2]
