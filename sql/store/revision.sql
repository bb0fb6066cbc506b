select version_num from {{ table }}
