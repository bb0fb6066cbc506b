select * from (
{{ rows }}
) as source limit 0
