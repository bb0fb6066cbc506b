-- The keys that cut a sample of the lines into equal parts, and whether the first lines lie within two of those.
with cut as (
    select quantile_disc(basket_1, [{{ each("# / %d" % parts, 1, parts - 1) }}]) as cuts
    from {{ lines }}
    where hash(basket_1) % {{ part_lines // 10000 + 1 }} = 0
),

head as (
    select min(basket_1) as lowest, max(basket_1) as highest from (select basket_1 from {{ lines }} limit {{ part_lines // 20 + 1 }})
)

select cuts, len(list_filter(cuts, lambda cut: cut > lowest and cut <= highest)) <= 1 from cut cross join head
