select place, [item], count from {{ items }} order by place, rank
