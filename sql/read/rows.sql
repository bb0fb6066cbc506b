{% from "macros/runs.sql" import BEST_OF_ITEMSET, WORTH, itemset_of %}
-- The rows of a view that pass the filters, in an order that never varies.
{% set is_best = key == "rule_id" and options.best %}
{% set measure = WORTH if is_best else options.sort | identifier %}
{% set order = measure ~ (" asc" if options.ascending or options.sort == "p_value" and not is_best else " desc") ~ " nulls last, count desc, " ~ key %}
{% set is_fuzzy = "fuzzy" in run.options %}{# its counts are rounded, but not its ratios #}
{% set total -%}
{% if "by" in run.options %}
(select seg.basket_count from sqlmine_segments as seg where seg.run_id = {{ run.run_id }} and seg.segment is not distinct from {{ view }}.segment)
{%- else %}{{ run.basket_count }}{% endif %}
{%- endset %}
with matching as not materialized (
    select * from {{ view }}
    where run_id = {{ run.run_id }} and {{ segment }} and count >= {{ options.min_count or 0 }}
        {% if support %}
        and {{ "support >= %.17e" % options.min_support if is_fuzzy else at_least("count", total ~ "::bigint", support) }}
        {% endif %}
        {% if options.max_length %}
        and size <= {{ options.max_length }}
        {% endif %}
        {% block filters scoped %}{% endblock %}
        {% if options.where %}
        and (
{{ options.where }}
        )
        {% endif %}
)

{% set first_ids -%}
select rule_id from matching
{% if is_best %}
where not is_redundant
qualify row_number() over (partition by {{ itemset_of("rule_id") }} order by {{ BEST_OF_ITEMSET }}) = 1
{% endif %}
order by {{ order }} limit {{ options.limit | literal }}
{%- endset %}
{% if only_ids %}
select string_agg(rule_id, ', ') from ({{ first_ids }})
{% else %}
select * from matching
{% if is_best or options.limit is not none and key == "rule_id" %}
-- The rows are chosen first, so that their text and other measures are worked out for those alone.
where rule_id in ({{ chosen or first_ids }})
{% endif %}
order by {{ order }}
{% if options.limit is not none %}
limit {{ options.limit }}
{% endif %}
{% endif %}
