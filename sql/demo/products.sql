-- What the sample shop sells. `share` is the percentage of orders that pick a product up on its own account.
create table products as
select product, category, price::decimal(6, 2) as price, share::double as share
from (values
    ('milk', 'dairy', 1.15, 24), ('eggs', 'dairy', 2.60, 14), ('butter', 'dairy', 2.20, 7),
    ('yogurt', 'dairy', 0.95, 11), ('cheddar', 'dairy', 3.40, 8), ('parmesan', 'dairy', 4.10, 1.5),
    ('mozzarella', 'dairy', 1.60, 2.5), ('bread', 'bakery', 1.70, 21), ('croissants', 'bakery', 2.10, 5),
    ('burger buns', 'bakery', 1.40, 1), ('bananas', 'produce', 1.05, 18), ('apples', 'produce', 2.00, 12),
    ('tomatoes', 'produce', 1.80, 9), ('onions', 'produce', 0.90, 9), ('potatoes', 'produce', 1.50, 10),
    ('carrots', 'produce', 0.70, 8), ('limes', 'produce', 1.10, 1.5), ('basil', 'produce', 1.20, 1),
    ('avocados', 'produce', 2.30, 4), ('chicken', 'meat', 5.50, 10), ('minced beef', 'meat', 4.30, 5),
    ('bacon', 'meat', 2.90, 5), ('salmon', 'meat', 6.20, 3), ('spaghetti', 'pantry', 1.00, 6),
    ('tomato sauce', 'pantry', 1.60, 2.5), ('rice', 'pantry', 1.90, 6), ('flour', 'pantry', 1.10, 4),
    ('sugar', 'pantry', 1.20, 4), ('baking powder', 'pantry', 0.90, 0.5), ('cereal', 'pantry', 2.80, 7),
    ('olive oil', 'pantry', 6.50, 3), ('ketchup', 'pantry', 2.10, 2), ('jam', 'pantry', 2.00, 3),
    ('coffee', 'drinks', 4.80, 8), ('tea', 'drinks', 2.40, 6), ('orange juice', 'drinks', 2.20, 8),
    ('beer', 'drinks', 6.00, 7), ('red wine', 'drinks', 8.50, 5), ('gin', 'drinks', 17.00, 2),
    ('tonic water', 'drinks', 1.30, 1.5), ('tortilla chips', 'snacks', 1.80, 4), ('salsa', 'snacks', 1.90, 1),
    ('chocolate', 'snacks', 1.70, 10), ('crisps', 'snacks', 1.50, 8), ('nappies', 'household', 7.50, 3),
    ('baby wipes', 'household', 1.60, 1), ('toilet paper', 'household', 4.20, 7), ('charcoal', 'household', 6.00, 1)
) as products (product, category, price, share)
