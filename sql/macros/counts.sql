{# Pieces that the passes share. #}

{# A pattern once for each number from first to last, with the number in place of each #. #}
{% macro each(pattern, first, last, separator=", ") -%}
{% for number in range(first, last + 1) %}{{ pattern | replace("#", number) }}{{ separator if not loop.last }}{% endfor %}
{%- endmacro %}

{# An itemset of a level as a list, from its root. #}
{% macro item_list(size) %}[{{ each("item_#", 1, size) }}]{% endmacro %}

{# A pattern once for each word of a block. #}
{% macro words(pattern, separator=", ") %}{{ each(pattern, 0, WORDS - 1, separator) }}{% endmacro %}

{# The counts of two words still fit the byte that DuckDB gives each. #}
{% macro bits_set(word) -%}
{% set counted = "bit_count(" ~ word ~ ")" %}
(({{ each(counted, 0, 1, " + ") }})::smallint + ({{ each(counted, 2, WORDS - 1, " + ") }}))
{%- endmacro %}

{# Word number `word` of a bitmap in which only the bit at `place` is set. #}
{% macro bit_in_word(place, word) -%}
case when {{ place }} {{ DIV }} {{ WORD }} = {{ word }} then 1::bigint << ({{ place }} % {{ WORD }}) else 0 end
{%- endmacro %}

{# One row for each basket and item, with the basket's commoner items as `partners`. Given a batch, only its roots. #}
{% macro projections(baskets, batch=0, batches=1, kept="weight") -%}
select root, {{ SLICE }}(items, 1, place - 1) as partners, {{ kept }}
    from (select items, {{ kept }}, {{ with_places("items", "root") }} from {{ baskets }})
    where place > 1{{ " and root % " ~ batches ~ " = " ~ batch if batches > 1 }}
{%- endmacro %}

{# Pairs are numbered along the rows of a triangle. Where there are more pairs than pairs.Slots, the rows wrap round.
   The second remainder changes nothing, but tells DuckDB that the slots fit an array. #}
{% macro first_slot(slots, root="root") %}({{ root }} * ({{ root }}::bigint - 1) {{ DIV }} 2 % {{ slots.starts }})::integer{% endmacro %}
{% macro slot(slots, item="item") %}(first_slot + {{ item }})::{{ UNSIGNED }} % {{ slots.total }}::{{ UNSIGNED }}{% endmacro %}
{% macro pair_in_slot() -%}
floor((1 + sqrt(1 + 8 * slot::double)) / 2)::integer as root, (slot - root::bigint * (root - 1) // 2)::integer as item
{%- endmacro %}

{# The place of an id in its level. The remainder changes nothing, but tells DuckDB that the places fit an array. #}
{% macro place_in(level, id) %}({{ id }} - {{ level.first_id }})::uinteger % {{ level.next_id - level.first_id }}::uinteger{% endmacro %}

{# One row for each itemset of a level and each of its items, with the subset that lacks that item. #}
{% macro subsets_of(level, condition=none) -%}
select id, unnest([{{ each("#", 1, level.size) }}]) as place,
        unnest([{{ each("item_#", 1, level.size) }}]) as item,
        unnest([{{ each("subset_#", 1, level.size) }}]) as subset
    from {{ level.itemsets }}{{ " where " ~ condition if condition }}
{%- endmacro %}

{# Whether above / below reaches a thresholds.Ratio, decided in whole numbers. #}
{% macro at_least(above, below, ratio) -%}
{% if ratio.wide %}
{{ wide(ratio.denominator) }} * {{ above }} >= {{ wide(ratio.numerator) }} * {{ below }}
{%- else %}
{{ ratio.denominator }} * {{ above }} >= {{ ratio.numerator }} * {{ below }}
{%- endif %}
{%- endmacro %}

{% macro union(tables) -%}
{% for table in tables %}select * from {{ table }}{{ " union all " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The baskets of some parts, less any giants. #}
{% macro ordinary(parts, giant_length) -%}
{% if giant_length %}(select * from ({{ union(parts) }}) where len(items) < {{ giant_length }})
{%- else %}({{ union(parts) }}){% endif %}
{%- endmacro %}

{# Conditions on a level's ids: those of a counter.Batch, and those together with their earlier siblings. #}
{% macro in_batch(batch) %}id between {{ batch.first }} and {{ batch.last }}{% endmacro %}
{% macro in_families(batch) %}id between {{ batch.first_sibling }} and {{ batch.last }}{% endmacro %}

{# The join condition of pass k: x and y differ only in their last item, and y's is the commoner. #}
{% macro siblings(k) %}x.subset_{{ k - 1 }} = y.subset_{{ k - 1 }} and x.item_{{ k - 1 }} > y.item_{{ k - 1 }}{% endmacro %}

{# The siblings of which one is no generator. Some item of their union adds nothing, so it has the count of its
   rarest subset and needs no counting (Bastide and others, 2000). #}
{% macro inferred_joins(columns, frequent, k, batch, has_generators) -%}
{% set members = " and " ~ in_batch(batch) if batch else "" %}
select {{ columns }}
    from (select * from {{ frequent }} where not is_generator{{ members }}) as x
    join {{ frequent }} as y on {{ siblings(k) }}
{%- if has_generators +%}
    union all
    select {{ columns }}
    from (select * from {{ frequent }} where is_generator{{ members }}) as x
    join (select * from {{ frequent }} where not is_generator) as y on {{ siblings(k) }}
{%- endif %}
{%- endmacro %}

{# Each candidate, as c, with each block in which the covers of its x and y share a basket. #}
{% macro shared_blocks(candidates, covers, batch) -%}
{% set covers = "(select * from " ~ covers ~ " where " ~ in_families(batch) ~ ")" if batch else covers %}
from {{ covers }} as x
join {{ candidates }} as c on c.x = x.id
join {{ covers }} as y on y.id = c.y and y.block = x.block
where {{ words("(x.word_# & y.word_#)", " | ") }} <> 0
{%- endmacro %}
