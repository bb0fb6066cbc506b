{# Spark's spellings of the words and macros in duckdb.sql. They mean the same with and without its ANSI mode. #}

{% macro wide(value) %}cast({{ value }} as decimal(38, 0)){% endmacro %}

{% set DIV, EXCLUDE, UNSIGNED = "div", "except", "integer" %}
{% set MATERIALIZED, NOT_MATERIALIZED = "", "" %}
{% set LIST, LEN, AT, SLICE, SORT = "array", "array_size", "try_element_at", "slice", "sort_array" %}
{% set UNNEST, TRANSFORM = "explode", "transform" %}
{% set TEXTS, BYTEWISE, FAIL = "array<string>", "collate utf8_binary", "raise_error" %}

{% macro lambda(name) %}{{ name }} ->{% endmacro %}
{% macro ordered_list(value, order) %}sort_array(array_agg(struct({{ order }}, {{ value }} as member))).member{% endmacro %}
{% macro without_repeats(sorted) %}array_distinct({{ sorted }}){% endmacro %}

{% macro flattened(lists) %}flatten(array_compact({{ lists }})){% endmacro %}
{% macro concatenated(lists) %}{{ flattened("array(" ~ lists | join(",\n") ~ ")") }}{% endmacro %}

{% macro with_places(list, member, place="place") -%}
posexplode({{ list }}) as ({{ place }}_from_0, {{ member }}), {{ place }}_from_0 + 1 as {{ place }}
{%- endmacro %}
{% macro with_first(list, member) %}inline(arrays_zip(coalesce({{ list }}, array()), array(true))) as ({{ member }}, is_first){% endmacro %}

{% macro row_id() %}monotonically_increasing_id(){% endmacro %}
{% macro row_hash(row) %}{{ wide("xxhash64(to_json(struct(" ~ row ~ ".*)))") }}{% endmacro %}
{% macro bucket(columns, buckets) %}pmod(xxhash64({{ columns }}), {{ buckets }})::integer{% endmacro %}
{% macro clustered_by(column) %}{% endmacro %}
{% macro first_by(rank, tie, value) %}min(struct({{ rank }}, {{ tie }}, {{ value }} as member)).member{% endmacro %}

{% macro has_pattern(text, pattern) %}regexp_like({{ text }}, {{ pattern | literal }}){% endmacro %}
{% macro without_pattern(text, pattern) %}regexp_replace({{ text }}, {{ pattern | literal }}, ''){% endmacro %}
{% macro unpadded(text) %}{{ without_pattern(text, "^\\p{Zs}+|\\p{Zs}+\\z") }}{% endmacro %}
{% macro cut_at(text, separator) %}split({{ text }}, {{ ("\\Q" ~ separator | replace("\\", "\\E\\\\\\Q") ~ "\\E") | literal }}){% endmacro %}
{# Spark has no function for Unicode's normal forms, but it ships with ICU. #}
{% macro composed(text) -%}
case when {{ has_pattern(text, "[^ -~]") }} then java_method('com.ibm.icu.text.Normalizer', 'compose', {{ text }}, false) else {{ text }} end
{%- endmacro %}
{% macro likeness(one, other) %}1 - levenshtein({{ one }}, {{ other }}) / (length({{ one }}) + length({{ other }}) + 1){% endmacro %}
{% macro is_valid_json(text) %}json_array_length({{ text }}) is not null{% endmacro %}
{# Java writes 12345678.0 as 1.2345678E7. #}
{% macro float_as_text(number) -%}
case when abs({{ number }}) < 1e15 and {{ number }} % 1 = 0 then {{ number }}::bigint || '.0' else nullif({{ number }}::string, 'NaN') end
{%- endmacro %}

{% macro text_as_time(text) %}try_cast(regexp_replace({{ text }}, r'^(\d+)/(\d+)/', '$1-$2-') as timestamp){% endmacro %}
