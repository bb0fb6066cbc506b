{% from "macros/runs.sql" import CURRENT, rules_of %}
-- One row for each rule, with every measure.
{{ rules_of(CURRENT) }}
