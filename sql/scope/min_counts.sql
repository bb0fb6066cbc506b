select min(min_count), max(min_count) from {{ segments }}
