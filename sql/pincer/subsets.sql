-- The frequent itemsets of {{ k }} items: the maximal ones, and the subsets of those with one more.
select items from {{ maximal }} where len(items) = {{ k }}
{% if sets %}
union
{% include "sets/smaller.sql" %}
{% endif %}
