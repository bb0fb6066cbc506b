-- Each item of a category that is in the page, with that category: a basket that holds the one holds the other.
with shown as (
    select distinct item, {{ identity_of("item", ignore_case) }} as identity from {{ items }}
)

select distinct [coalesce(member.item, kin.item), category.item] as pair, member.item is null as is_rare
from sqlmine_store_categories as kin
join shown as category on category.identity = {{ identity_of("kin.category", ignore_case) }}
left join shown as member on member.identity = {{ identity_of("kin.item", ignore_case) }}
where kin.run_id = {{ run.run_id }}
order by is_rare, pair
limit {{ most }}
