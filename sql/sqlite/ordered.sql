select * from {{ table }} order by {{ each("#", 1, [2, columns | length] | min) }}
