-- The stored names of a basket's items, and of their categories.
select name from {{ items }}
where identity in (select identity from {{ held }})
    or identity in (select category from {{ categories }} where item in (select identity from {{ held }}))
