-- A connection's transaction, which is a new one for each statement unless one was begun, and its database.
select txid_current(), database_name, path from duckdb_databases() where database_name = current_database()
