-- Pass {{ k }}. The cover of each candidate: the baskets that hold both its x and its y.
select c.id, x.block, x.weight, {{ words("x.word_# & y.word_# as word_#") }}
{# One that is counted already needs it only to be joined with a sibling. #}
{% set candidates -%}
{% if is_counted %}
(select * from (select *, count(*) over (partition by x) as family from {{ numbered }} where not is_inferred) where family > 1)
{%- else %}
(select * from {{ numbered }} where not is_inferred)
{%- endif %}
{%- endset %}
{{ shared_blocks(candidates, covers, batch) }}
