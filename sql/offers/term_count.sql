select count(*) from {{ terms }} where lower(column_name) = lower({{ name | literal }})
