attach {{ path | literal }} as {{ name | identifier }} (type duckdb
{%- for option, value in options.items() %}, {{ option }} {{ value | literal }}{% endfor %})
