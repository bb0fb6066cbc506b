-- Each term peaks at a centre, and ends at the centres beside it.
select
    {{ (cut.column_name ~ "=") | literal }} || name as item, {{ cut.column_name | literal }} as column_name,
    lag(peak) over (order by peak) as low, peak, lead(peak) over (order by peak) as high
from (values {% for name, peak in peaks %}({{ name | literal }}, {{ "%.17e" % peak }}){{ ", " if not loop.last }}{% endfor %}) as peaks (name, peak)
