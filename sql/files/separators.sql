-- How many lines hold each separator outside quotes.
select
    {% for separator in separators %}
    count(*) filter (contains(line, {{ separator | literal }})){{ "," if not loop.last }}
    {% endfor %}
from (
    select case when contains(line, '"') then regexp_replace(line, '"[^"]*"', '', 'g') else line end as line
    from ({{ lines }})
)
