-- Pass 2. Keep the covers that the next pass needs: those of the frequent pairs that are generators.
select id, block, weight, {{ words("word_#") }}
from {{ covers }}
join (select id, item_1, item_2 from {{ level }} where is_generator) on root = item_1 and item = item_2
{# In this order, the next pass joins and counts one root at a time, which stays in the processor's cache. #}
{{ clustered_by("id") }}
