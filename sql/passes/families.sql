-- Siblings are itemsets that differ only in their last item. How many pairs of siblings are there, and of siblings
-- that are generators? How many ids does a family span? How many itemsets are generators, and wanted?
select
    coalesce(sum(members * (members - 1) {{ DIV }} 2), 0),
    coalesce(sum(generators * (generators - 1) {{ DIV }} 2), 0),
    coalesce(max(width), 0),
    coalesce(sum(generators), 0),
    coalesce(sum(wanted), 0)
from (
    select
        count(*) as members, sum(is_generator::integer)::bigint as generators, max(id) - min(id) + 1 as width,
        count(*){{ " filter (where " ~ is_wanted(scope) ~ ")" if scope.wanted }} as wanted
    from {{ itemsets }}
    {% if size > 1 %}
    group by subset_{{ size }}
    {% endif %}
)
