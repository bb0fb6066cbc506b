{# One basket, of the items that the user named. #}
(select '' as basket, {{ identity_of("name", ignore_case) }} as identity from unnest({{ names | literal }}) as names (name))
