copy (
{{ query }}
) to {{ path | literal }} (format parquet)
