select len(items), segment_id from {{ sets }} order by all desc limit 1
