select coalesce(sum(len(path)), 0) from {{ tree }}
