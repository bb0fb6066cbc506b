create view {{ name }} as
{{ rows }}
