select * from read_parquet({{ path | literal }}, hive_partitioning = false)
{% if limit is not none %}
limit {{ limit }} offset {{ offset }}
{% endif %}
