select coalesce(sum(rule_count), 0)::bigint from {{ segments }}
