-- The row id at which the next chunk starts, if there is one.
select _rowid_ from {{ table }} where _rowid_ >= ? order by _rowid_ limit 1 offset {{ rows }}
