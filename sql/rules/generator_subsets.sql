-- The subsets of each generator that lack one item. They are generators too.
{% for level in levels %}
select id, place, subset from ({{ subsets_of(level, "is_generator") }})
{{ "union all" if not loop.last }}
{% endfor %}
