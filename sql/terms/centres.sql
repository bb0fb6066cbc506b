-- One step of fuzzy c-means (Bezdek, 1981) with a fuzzifier of 2. A point belongs to each cluster in proportion to
-- 1 / distance², and each centre moves to the mean of the points, weighted by their squared memberships.
{% set last = centres | length %}
with near as (
    select
        x, times,
        {% for centre in centres %}
        1 / greatest((x - {{ "%.17e" % centre }}) * (x - {{ "%.17e" % centre }}), 1e-100) as nearness_{{ loop.index }},
        {% endfor %}
    from {{ points }}
),

weighed as (
    select x, {{ each("times * pow(nearness_# / total, 2) as weight_#", 1, last) }}
    from (select *, {{ each("nearness_#", 1, last, " + ") }} as total from near)
)

select {{ each("sum(weight_# * x) / sum(weight_#)", 1, last) }} from weighed
