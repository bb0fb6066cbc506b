select segment, basket_count, min_count, rule_count from {{ table }} order by place
