-- The border sets of two or more items, as the store keeps them.
select place as border_id, segment_id, size, count, items from {{ named }}
