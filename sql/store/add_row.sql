insert into {{ table }} ({{ row | join(", ") }})
values ({{ row.values() | map("literal") | join(", ") }})
