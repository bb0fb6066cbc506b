{# The sets that have not been all the way round. #}
(select id, {{ item_list(k) }} as items from {{ sets }} where stops < {{ stops }})
