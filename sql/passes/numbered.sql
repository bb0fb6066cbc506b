-- Pass {{ k }}. Number the candidates in the order of their families. Those that prove frequent keep their numbers.
{% set unknown = "null::bigint as count" ~ carried(scope, "", "null::bigint as marked") %}
select ({{ first_id - 1 }} + row_number() over (order by x, y))::integer as id, *
from (
    {% if candidates.rows %}
    select x, y, {{ "count" ~ carried(scope, "", "marked") if is_counted else unknown }}, false as is_inferred from {{ candidates }}
    {{ "union all" if infer }}
    {% endif %}
    {% if inferred %}
    select x, y, {{ unknown }}, true as is_inferred from {{ inferred }}
    {% elif infer %}
    -- These need no counting, and few will have an infrequent subset: looking up their subsets will drop those.
    {{ inferred_joins("x.id as x, y.id as y, " ~ unknown ~ ", true as is_inferred", frequent, k, batch, has_generators) }}
    {% endif %}
)
