select * exclude (rule) from {{ offers }}
