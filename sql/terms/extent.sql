select min(number), max(number) from {{ values }}
