-- Each antecedent as a path of item codes, the rarest first: few baskets get past that one.
select segment, antecedent, list_sort(list(item), 'desc') as path
from (select *, unnest(antecedent) as name from (select distinct segment, antecedent from {{ book.rules }})) as held
join (select item, name as coded, segment as within from {{ book.items }}) on coded = name and within is not distinct from segment
group by segment, antecedent
