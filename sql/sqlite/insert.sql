insert into {{ table }} ({{ columns | map(attribute="name") | map("identifier") | join(", ") }})
values ({{ each("?", 1, columns | length) }})
