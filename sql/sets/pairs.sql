-- The pairs whose covers can count these sets: each set's root, with each of its other items.
select distinct root, item from (select items[1] as root, unnest(items[2:]) as item from {{ sets }})
