insert into {{ table }} ({{ names | map("identifier") | join(", ") }})
{{ rows }}
