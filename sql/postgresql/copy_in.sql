copy {{ table }} ({{ columns | map(attribute="name") | map("identifier") | join(", ") }}) from stdin (format csv)
