-- The names of each file's columns.
select names from (
    {% for path in paths %}
    select {{ loop.index }} as place, list(column_name) as names from (describe from read_parquet({{ path | literal }}))
    {{ "union all" if not loop.last }}
    {% endfor %}
)
order by place
