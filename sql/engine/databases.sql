select database_name, path, readonly from duckdb_databases()
