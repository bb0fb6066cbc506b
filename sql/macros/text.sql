{# How text in the user's data is read. #}

{# White space of any kind, zero-width spaces and byte-order marks included. #}
{% set SPACE = "\\pZ\\t-\\r\\x{85}\\x{200b}\\x{feff}" %}

{% macro trimmed(text) -%}
{{ without_pattern(text, "^[" ~ SPACE ~ "]+|[" ~ SPACE ~ "]+$") }}
{%- endmacro %}

{# Whether a line belongs to a basket: no part of its key is NULL or blank. #}
{% macro has_key(keys) -%}
{% for key in keys %}
{% if key.can_be_blank %}
coalesce({{ has_pattern("basket_" ~ loop.index ~ "::string", "[^" ~ SPACE ~ "]") }}, false)
{%- else %}
basket_{{ loop.index }} is not null
{%- endif %}
{{ " and " if not loop.last }}
{%- endfor %}
{%- endmacro %}

{# What the spellings of one item have in common. #}
{% macro normal_form(text) %}{{ composed(trimmed(text)) }}{% endmacro %}

{# Of the spellings in a group. In a tie, one in its normal form wins. #}
{% macro commonest_spelling(survey, normal=normal_form("value")) -%}
{% if survey.spellings.rows > survey.item_count %}{{ first_by("-lines", "value <> " ~ normal, "value") }}
{%- else %}min(value)::string{% endif %}
{%- endmacro %}

{# Through upper case first, so that letters with two lower-case forms meet. #}
{% macro caseless(text) %}lower(upper({{ text }})){% endmacro %}

{# What the values that are one item have in common. #}
{% macro identity_of(text, ignore_case) %}{{ caseless(normal_form(text)) if ignore_case else normal_form(text) }}{% endmacro %}
