select coalesce(max(len(path)), 1) from {{ paths }}
