create or replace {{ "temporary table " if catalog == "temp" else "table " ~ catalog ~ "." }}{{ name }} as
{{ query }}
