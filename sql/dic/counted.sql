({% for k, sets in sizes.items() %}
select {{ item_list(k) }} as items, count, marked, needed from {{ sets }} where is_box{{ " union all" if not loop.last }}
{% endfor %})
