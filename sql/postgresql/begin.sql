{# A writer waits for a lock and must then see what was written meanwhile. A reader sees one moment, and can write nothing. #}
begin isolation level {{ "repeatable read" if purpose == "read" else "read committed" }}{{ ", read only" if purpose != "write" }};
set local client_encoding = 'UTF8';
set local datestyle = 'ISO';
set local extra_float_digits = 3;
set local lock_timeout = '{{ seconds }}s';
set local idle_in_transaction_session_timeout = 0
{%- if schema %};
set local search_path = {{ schema | identifier }};
set local standard_conforming_strings = on
{% endif %}
