select * from (
{{ rows }}
) as source limit {{ limit }}
