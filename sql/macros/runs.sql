{# Pieces that the views share. #}
{% from "macros/measures.sql" import ingredients, measures %}

{# The ids of each job's successful runs: all that are kept, the newest, and the one before that. #}
{% set KEPT = "select run_id from sqlmine_store_runs" %}
{% set NEWEST = "select max(run_id) from sqlmine_store_runs where status = 'succeeded'" %}
{% set CURRENT = NEWEST ~ " group by job" %}
{% set PREVIOUS = NEWEST ~ " and run_id not in (" ~ CURRENT ~ ") group by job" %}

{# Joins an itemset or an offer to its run and its segment, as `run` and `seg`. #}
{% macro with_run(itemset) -%}
join sqlmine_store_segments as seg on seg.run_id = {{ itemset }}.run_id and seg.segment_id = {{ itemset }}.segment_id
join sqlmine_store_runs as run on run.run_id = {{ itemset }}.run_id
{%- endmacro %}

{# A stored count, to the nearest whole number. Only fuzzy counts have a fraction. #}
{% macro whole(count) %}(({{ count }} + ((1 << seg.fraction_bits) >> 1)) >> seg.fraction_bits){% endmacro %}

{% macro itemsets_of(runs=CURRENT) -%}
(select * from sqlmine_store_itemsets where run_id in ({{ runs }}))
{%- endmacro %}

{# A consequent is smaller than its itemset and so has a lower id: number their pairs along the rows of a triangle. #}
{% macro rule_id(rule) -%}
(((cast({{ rule }}.itemset_id as bigint) * ({{ rule }}.itemset_id - 1)) >> 1) + {{ rule }}.consequent_id + 1)
{%- endmacro %}

{# How good a rule is, and which of an itemset's rules stands for it. #}
{% set WORTH = "count * ln(lift)" %}
{% set BEST_OF_ITEMSET = "lift desc, confidence desc, rule_id desc" %}

{% macro itemset_of(rule_id) %}floor((1 + sqrt(8 * {{ rule_id }} - 7)) / 2){% endmacro %}

{# The rules of some runs, with every measure. #}
{% macro rules_of(runs) -%}
{% set sides = looked_up(itemsets_of(runs), "sqlmine_store_itemsets") %}
select
    job, run_id, segment, rule_id, antecedent, consequent, rule, size, count, antecedent_count, consequent_count,
{{ measures() }},
    is_redundant, p_value
from (
    select
        run.job, r.run_id, seg.segment, {{ rule_id("r") }} as rule_id,
        {{ items_of("x") }} as antecedent, {{ items_of("y") }} as consequent,
        x.label || ' => ' || y.label as rule, z.size, r.is_redundant, r.p_value,
        {{ whole("z.count") }} as count, {{ whole("x.count") }} as antecedent_count, {{ whole("y.count") }} as consequent_count,
        {{ ingredients("z.count", "x.count", "y.count", "seg.basket_count", "1 << seg.fraction_bits") }}
    from sqlmine_store_rules as r
    join {{ itemsets_of(runs) }} as z on z.run_id = r.run_id and z.itemset_id = r.itemset_id
    join {{ sides }} as x on x.run_id = r.run_id and x.itemset_id = r.antecedent_id
    join {{ sides }} as y on y.run_id = r.run_id and y.itemset_id = r.consequent_id
    {{ with_run("z") | indent }}
) as counted
{%- endmacro %}
