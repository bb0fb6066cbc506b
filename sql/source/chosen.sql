select {{ columns | map(attribute="name") | map("identifier") | join(", ") }}
from (
{{ rows }}
)
