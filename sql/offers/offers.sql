-- Each item that each rule offers, numbered from the best offer on.
select
    (row_number() over (order by confidence desc, lift desc, r.name, size, rule_id))::integer as offer,
    node, i.item, coalesce(term.mark, i.item) as held_as, i.segment_id, r.name, rule_id, rule, confidence, lift
from (select * exclude (consequent), unnest(consequent) as name from {{ book.rules }}) as r
join {{ book.items }} as i on i.name = r.name and i.segment is not distinct from r.segment
join {{ paths }} as p on p.antecedent = r.antecedent and p.segment is not distinct from r.segment
join {{ branches }} as b on b.prefix = p.path
left join {{ book.terms }} as term on term.identity = i.identity
