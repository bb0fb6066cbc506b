-- Pass 2. Keep the covers that the next pass needs: those of the frequent pairs that are generators.
select id, block, weight, {{ words("word_#") }}
from {{ covers }}
join (select id, item_1, item_2 from {{ level }} where is_generator) on root = item_1 and item = item_2
