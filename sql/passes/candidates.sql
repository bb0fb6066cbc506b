-- Pass {{ k }}. The candidates, C({{ k }}){{ ", whose counts can be inferred" if inferred }}: join L({{ k - 1 }}) with itself, then prune.
{% set parent, last = "subset_" ~ (k - 1), "item_" ~ (k - 1) %}
{% set checked = 1 if inferred else k - 2 %}
with {% if not inferred %}generators as {{ MATERIALIZED }} (
    {% if sieve %}
    -- Each has its cover folded into one block, and the number of baskets that the folding hides.
    select *, least(count - {{ bits_set("word_#") }}, 9999)::smallint as hidden{{ carried(scope, needed(scope) ~ " as needed") }}
    from {{ frequent }}
    join (
        select id, {{ words("bit_or(word_#) as word_#") }}
        from {{ covers }}{{ " where " ~ in_families(batch) if batch }}
        group by id
    ) using (id)
    where is_generator
    {% else %}
    select * from {{ frequent }} where is_generator{{ " and " ~ in_families(batch) if batch }}
    {% endif %}
),

{% endif %}
joined as {{ MATERIALIZED }} (
    -- The join step: x and y differ only in their last item, and the candidate is their union.
    {% set columns = "x.id as x, y.id as y, y." ~ last ~ " as item, " ~ each("x.subset_#", 1, checked) ~ carried(scope, "x.segment_id") %}
    {% if inferred %}
    {{ inferred_joins(columns, frequent, k, batch, has_generators) }}
    {% else %}
    select {{ columns }}
    from {{ "(select * from generators where " ~ in_batch(batch) ~ ")" if batch else "generators" }} as x
    join generators as y on {{ siblings(k) }}
    {% if sieve %}
    where {{ bits_set("x.word_# & y.word_#") }}
        + least(x.hidden, y.hidden) >= {{ "x.needed" if scope.is_split else scope.min_count }}
    {% endif %}
    {% endif %}
),

subsets as (
    -- Besides x and y, a candidate has these subsets: a subset of x, with y's last item.
    {% if inferred %}
    -- Here one is enough, since linking them looks up the others.
    {% endif %}
    select x, y, {{ UNNEST }}({{ LIST }}({{ each("subset_#", 1, checked) }})) as parent, item from joined
),

infrequent as (
    select x, y from subsets as s
    where not exists (select 1 from {{ frequent }} as f where f.{{ parent }} = s.parent and f.{{ last }} = s.item)
)

-- The prune step: no candidate with an infrequent subset can be frequent.
select x, y{{ carried(scope) }} from joined as j
where not exists (select 1 from infrequent as i where i.x = j.x and i.y = j.y)
