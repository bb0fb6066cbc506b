{% from "macros/terms.sql" import membership %}
-- The terms that a name such as age=41 means: those that hold the number at least half.
select item
from (
    select *, try_cast(regexp_extract({{ name | literal }}, '=([^=]*)$', 1) as double) as number
    from sqlmine_store_terms
    where run_id = {{ run_id }} and {{ identity_of("column_name", true) }} = {{ identity_of("regexp_extract(" ~ (name | literal) ~ ", '^(.*)=', 1)", true) }}
)
where isfinite(number) and {{ membership("number") }} >= {{ FULL // 2 }}
