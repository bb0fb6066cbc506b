-- Changes when any line does, whatever their order.
select count(*), sum({{ row_hash("line") }}) from {{ lines }} as line
