{# Spark cannot delete rows, so it keeps the others. #}
select * from {{ table }} where ({{ condition }}) is not true
