-- Pass 2. The frequent pairs, L(2). subset_j and count_j are the id and count of the itemset without item_j.
with counted as (
    {% if counted %}
    select x as root, y as item, * exclude (x, y) from {{ counted }}
    {% else %}
    select root, item, {{ counts(scope, "weight", bits_set("word_#")) }}
    from {{ covers }}
    group by root, item
    having count >= {{ scope.min_count }}
    {% endif %}
)

select
    ({{ first_id - 1 }} + row_number() over (order by root, item))::integer as id,
    count, count < least(count_1, count_2) as is_generator,
    root as item_1, item as item_2,
    item as subset_1, root as subset_2, count_1, count_2{{ carried(scope, "segment_id", "marked, s1.named | s2.named as named") }}
from counted
join (select id, count as count_1{{ carried(scope, "", "named") }} from {{ frequent }}) as s1 on s1.id = item
join (select id, count as count_2{{ carried(scope, "segment_id", "named") }} from {{ frequent }}) as s2 on s2.id = root
{% if scope.kin %}
-- Without the pair of an item and its own category, the prune step drops every larger set that holds both.
anti join {{ kin_pairs(scope, items) }} on kin_root = root and kin_item = item
{% endif %}
where {{ is_frequent(scope) }}
