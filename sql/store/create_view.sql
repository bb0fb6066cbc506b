create {{ "or replace " if replace is defined and replace }}view {{ name }} as
{% include "views/" ~ name ~ ".sql" %}
