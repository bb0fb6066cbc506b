-- Orders of products chosen at random, with a few habits planted in them.
{# Every DuckDB must make the same shop, which rules out random() and hash(). MD5 is slow, so it only gives each
   order, product and habit a seed. The product of two seeds, modulo a prime, is a draw from 0 to 100. #}
{% macro seed(of) %}(md5_number_lower(concat({{ of }})) % 2147483647)::bigint{% endmacro %}
{% macro draw(one, other) %}({{ one }} * {{ other }} % 2147483647 / 21474836.47){% endmacro %}
create table order_lines as
with habits (habit, given, follows, chance) as (
    values
        (1, ['spaghetti'], 'tomato sauce', 65),
        (2, ['spaghetti'], 'parmesan', 35),
        (3, ['gin'], 'tonic water', 80),
        (4, ['gin'], 'limes', 45),
        (5, ['tortilla chips'], 'salsa', 60),
        (6, ['nappies'], 'baby wipes', 70),
        (7, ['cereal'], 'milk', 60),
        (8, ['flour'], 'sugar', 55),
        (9, ['flour', 'eggs'], 'baking powder', 75),
        (10, ['mozzarella', 'tomatoes'], 'basil', 80),
        (11, ['charcoal'], 'burger buns', 65),
        (12, ['bread'], 'butter', 25)
),

orders as materialized (
    -- Some customers drop in for one thing, and some do the week's shopping.
    select
        order_id,
        {{ seed("'order ', order_id") }} as seed,
        [0.5, 0.8, 1.0, 1.7][{{ seed("'appetite ', order_id") }} % 4 + 1]::double as appetite
    from range(1, 20001) as numbers (order_id)
),

shelf as materialized (
    select product, share, {{ seed("product") }} as seed, {{ seed("'quantity ', product") }} as quantity_seed
    from products
),

picked as materialized (
    select order_id, orders.seed, product
    from orders
    cross join shelf
    where {{ draw("orders.seed", "shelf.seed") }} < share * appetite
),

followed as (
    select order_id, seed, follows as product
    from picked
    join (select *, unnest(given) as product from habits) as causes using (product)
    group by order_id, seed, habit, follows, chance
    having count(*) = max(len(given)) and {{ draw("seed", seed("'habit ', habit")) }} < chance
)

select
    order_id::integer as order_id,
    product,
    [1, 1, 1, 1, 2, 2, 3][floor({{ draw("lines.seed", "quantity_seed") }} * 0.07)::integer + 1] as quantity,
    timestamp '2026-01-01 08:00' + to_days((order_id // 55)::integer) + to_minutes(order_id % 55 * 13) as ordered_at
from (select * from picked union select * from followed) as lines
join shelf using (product)
order by order_id, product
