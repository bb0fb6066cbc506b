create table {{ table }} as
{{ rows }}
with no data
