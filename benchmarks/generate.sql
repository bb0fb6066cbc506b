-- A shop of $baskets baskets, about ten lines each, over 60,000 items. An item's popularity falls as 1 / rank.
-- Each basket has 1 to 13 items at random, and most of one of 3,000 bundles of 2 to 6 items.
with baskets as (
    select range as basket, floor(3000 ** (hash(range, 'bundle') % 1000003 / 1000003))::integer as bundle
    from range($baskets)
),

at_random as (
    select basket, floor(60000 ** (hash(basket, place) % 1000003 / 1000003))::integer as item
    from (select basket, unnest(range(1 + (hash(basket, 'length') % 13)::integer)) as place from baskets)
),

from_bundles as (
    select basket, (hash(bundle, place, 'item') % 60000)::integer as item
    from (select basket, bundle, unnest(range(2 + (hash(bundle) % 5)::integer)) as place from baskets)
    where hash(basket, place, 'taken') % 4 > 0
)

select * from (select * from at_random union all select * from from_bundles)
order by basket
