{# TRUNCATE would block readers, and show an empty table to those with an older snapshot. #}
delete from {{ table }}
