{% from "macros/runs.sql" import KEPT, rules_of %}
-- The rules of every kept run.
{{ rules_of(KEPT) }}
