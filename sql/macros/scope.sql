{# How the statements obey a counting.scope.Scope. For a plain run, each of these comes to a constant or to nothing. #}

{# The count that is frequent in a segment. #}
{% macro needed(scope, segment_id="segment_id") -%}
{% if scope.is_split %}{{ AT }}((select {{ ordered_list("min_count", "segment_id") }} from {{ scope.segments }}), {{ segment_id }} + 1)
{%- else %}{{ scope.min_count }}{% endif %}
{%- endmacro %}

{# Adds up baskets as `count`, and the marked ones as `marked`. The others have negative weights. #}
{% macro counts(scope, weight, baskets=1) -%}
{% if scope.wanted %}
sum(abs({{ weight }})::bigint * {{ baskets }})::bigint as count, sum(greatest({{ weight }}, 0)::bigint * {{ baskets }})::bigint as marked
{%- else %}
sum({{ weight }}::bigint * {{ baskets }})::bigint as count
{%- endif %}
{%- endmacro %}

{% macro is_frequent(scope, segment_id="segment_id") -%}
{{ "marked" if scope.wanted else "count" }} >= {{ needed(scope, segment_id) }}
{%- endmacro %}

{# Whether an itemset is a result, and not only part of one. #}
{% macro is_wanted(scope, named="named") -%}
{{ "(%s & %d = %d)" % (named, scope.wanted, scope.wanted) if scope.wanted else "true" }}
{%- endmacro %}

{# A list of columns that only split or constrained runs have, with a comma before it. #}
{% macro carried(scope, split="segment_id", constrained="") -%}
{{ ", " ~ split if scope.is_split and split }}{{ ", " ~ constrained if scope.wanted and constrained }}
{%- endmacro %}

{# The lines, each with the `segment_id` and the `identity` of its item. #}
{% macro identified(survey, scope) -%}
(
    select {{ each("basket_#", 1, survey.keys | length) }}, {{ "segment_id" if scope.is_split else "0 as segment_id" }}, identity{{ ", named" if scope.wanted }}{{ ", degree" if scope.fraction_bits }}
    from {{ survey.lines }} as line
    join {{ survey.spellings }} using (value)
    {% if scope.is_split %}
    join {{ scope.segments }} as seg on seg.segment is not distinct from line.segment
    {% endif %}
)
{%- endmacro %}

{# The pairs that no itemset may hold, coded. #}
{% macro kin_pairs(scope, items) -%}
(
    select distinct greatest(x.item, y.item) as kin_root, least(x.item, y.item) as kin_item
    from {{ items }} as x
    join {{ scope.kin }} as kin on kin.identity = x.identity
    join {{ items }} as y on y.identity = kin.other and y.segment_id = x.segment_id
)
{%- endmacro %}
