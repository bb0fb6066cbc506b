-- The slots of the pairs that need covers.
select distinct {{ slot(slots) }} as slot from (select {{ first_slot(slots) }} as first_slot, item from {{ given }})
