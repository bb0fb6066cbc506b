-- The spellings of the items that are not excluded, with the options that name them.
{% macro is_named(option) %}identity in (select identity from {{ matches }} where option = '{{ option }}'){% endmacro %}
select *, if({{ is_named("antecedent") }}, {{ ANTECEDENT }}, 0) + if({{ is_named("consequent") }}, {{ CONSEQUENT }}, {{ NO_CONSEQUENT }}) as named
from {{ spellings }}
where not {{ is_named("exclude") }}
