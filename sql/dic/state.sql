-- How many sets are still being counted, have just become boxes, and are certain to be frequent.
select count(*) filter (stops < {{ stops }}), count(*) filter (is_new_box), count(*) filter (marked >= needed) from {{ sets }}
