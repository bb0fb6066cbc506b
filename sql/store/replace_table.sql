create or replace table {{ table }} as
{{ rows }}
