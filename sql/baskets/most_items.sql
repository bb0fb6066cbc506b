select coalesce(max(item - first_item + 1), 0) from {{ items }}
