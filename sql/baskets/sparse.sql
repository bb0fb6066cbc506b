-- Each basket as a sorted list of its items, without repeats.
select {{ without_repeats("items") }} as items, weight{{ ", shard" if shards }}
from (
    select
        {{ SORT }}(array_agg(item)) as items,
        {% if shards %}
        {{ bucket(basket, shards) }} as shard,
        {% endif %}
        {{ "if(" ~ is_wanted(scope, "bit_or(named)") ~ ", 1, -1)" if scope.wanted else 1 }} as weight
    from {{ lines }}{{ " where part = " ~ part if parts > 1 }}
    group by {{ basket }}
)
