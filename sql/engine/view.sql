create or replace {{ "temporary view " if catalog == "temp" else "view " ~ catalog ~ "." }}{{ name }} as
{{ query }}
