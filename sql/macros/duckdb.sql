{# What differs between databases, as DuckDB spells it. A file named after another dialect overrides some of these. #}

{# A whole number that can be multiplied by another without overflow. #}
{% macro wide(value) %}cast({{ value }} as hugeint){% endmacro %}

{% macro float(value) %}cast({{ value }} as double precision){% endmacro %}

{# n × total − a × c, worked out in whole numbers and then made a float. #}
{% macro excess_of(n, total, a, c) %}{{ float(wide(n) ~ " * " ~ total ~ " - " ~ wide(a) ~ " * " ~ c) }}{% endmacro %}

{# What to join on a table's whole key: a subquery that leaves out rows which cannot match, or the table itself. #}
{% macro looked_up(narrowed, table) %}{{ narrowed }}{% endmacro %}

{# The square root of an itemset's count, and of the count of baskets that lack it. #}
{% macro root(count) %}sqrt({{ float(count) }}){% endmacro %}
{% macro root_of_rest(count, total) %}{{ root(total ~ " - " ~ count) }}{% endmacro %}

{# The list of a stored itemset's items. #}
{% macro items_of(itemset) %}coalesce({{ itemset }}.items, string_split({{ itemset }}.label, ', ')){% endmacro %}

{# A relation to cross join, with one row for each item of a list, in the column `value`. #}
{% macro each_item(items, name) %}unnest({{ items }}) as {{ name }} (value){% endmacro %}

{% macro larger(one, other) %}greatest({{ one }}, {{ other }}){% endmacro %}

{# Words that an engine spells its own way. Places in a list count from 1, and a SLICE always starts there. #}
{% set DIV, EXCLUDE, UNSIGNED = "//", "exclude", "uinteger" %}
{% set MATERIALIZED, NOT_MATERIALIZED = "materialized", "not materialized" %}
{% set LIST, LEN, AT, SLICE, SORT = "list_value", "len", "list_extract", "list_slice", "list_sort" %}
{% set UNNEST, TRANSFORM = "unnest", "list_transform" %}
{% set TEXTS, BYTEWISE, FAIL = "varchar[]", 'collate "C"', "error" %}

{# Lists. #}
{% macro lambda(name) %}lambda {{ name }}:{% endmacro %}
{% macro ordered_list(value, order) %}list({{ value }} order by {{ order }}){% endmacro %}
{% macro without_repeats(sorted) %}list_filter({{ sorted }}, lambda item, place: place = 1 or {{ sorted }}[place - 1] <> item){% endmacro %}

{# Several lists, or a list of lists, as one. A NULL list counts as empty. #}
{% macro concatenated(lists) %}list_concat({{ lists | join(",\n") }}){% endmacro %}
{% macro flattened(lists) %}flatten({{ lists }}){% endmacro %}

{# A row for each member of a list, with its place. #}
{% macro with_places(list, member, place="place") -%}
unnest({{ list }}) as {{ member }}, generate_subscripts({{ list }}, 1) as {{ place }}
{%- endmacro %}

{# A row for each member of a list, and one even for an empty list, with `is_first`: true or NULL. #}
{% macro with_first(list, member) %}unnest({{ list }}) as {{ member }}, unnest([true]) as is_first{% endmacro %}

{# Rows. `first_by` gives the last of three values, from the row of a group in which they sort first. #}
{% macro row_id() %}row_number() over (){% endmacro %}
{% macro bucket(columns, buckets) %}(hash({{ columns }}) % {{ buckets }})::integer{% endmacro %}
{% macro clustered_by(column) %}order by {{ column }}{% endmacro %}
{% macro first_by(rank, tie, value) %}min(({{ rank }}, {{ tie }}, {{ value }}))[3]{% endmacro %}

{# To be added up. The outer hash keeps two changes from cancelling out. #}
{% macro row_hash(row) %}hash(hash({{ row }})){% endmacro %}

{# Text. #}
{% macro has_pattern(text, pattern) %}regexp_matches({{ text }}, {{ pattern | literal }}){% endmacro %}
{% macro without_pattern(text, pattern) %}regexp_replace({{ text }}, {{ pattern | literal }}, '', 'g'){% endmacro %}
{% macro unpadded(text) %}trim({{ text }}){% endmacro %}
{% macro cut_at(text, separator) %}string_split({{ text }}, {{ separator | literal }}){% endmacro %}
{% macro composed(text) %}nfc_normalize({{ text }}){% endmacro %}
{% macro likeness(one, other) %}jaro_winkler_similarity({{ one }}, {{ other }}){% endmacro %}
{% macro is_valid_json(text) %}json_valid({{ text }}){% endmacro %}
{% macro float_as_text(number) %}nullif({{ number }}::varchar, 'nan'){% endmacro %}

{# NULL where it is no time. SQLite allows a space before the zone, and DuckDB does not. #}
{% macro text_as_time(text) -%}
coalesce(try_cast({{ text }} as timestamptz), try_cast(regexp_replace({{ text }}, ' +([-+][0-9:]+|Z)$', '\1') as timestamptz))
{%- endmacro %}
