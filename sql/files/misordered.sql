-- A value that keeps a column of numbers or dates text, if that is what most of it is.
{% set cell = name | identifier %}
select coalesce(min({{ cell }}) filter (not is_usual), min({{ cell }}))
from (
    select {{ cell }}, try_cast({{ cell }} as double) is not null or regexp_matches({{ cell }}, '^\d{4}-\d\d-\d\d') as is_usual
    from (
{{ rows }}
    )
    where {{ cell }} is not null
)
having avg((is_usual or regexp_matches({{ cell }}, '^\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}|^-?\d+,\d+$'))::integer) > 0.5
    and not bool_and(is_usual)
