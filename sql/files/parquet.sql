select * from read_parquet({{ paths | literal }}, union_by_name = true)
