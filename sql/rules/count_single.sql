-- How many of those rules are confident.
select {{ each("count(rule_#)", 1, k, " + ") }} from {{ judged }}
