-- Code the items that have enough lines to be frequent, from 0 for the commonest. Name each by its commonest spelling.
with spelt as (
    select
        identity, sum(lines) as lines, array_agg(value) as spellings, {{ "bit_or(named)" if scope.wanted else 0 }} as named,
        {{ "identity in (select other from " ~ scope.kin ~ ")" if scope.kin else "false" }} as is_category,
        {{ commonest_spelling(survey, "normal") }} as name
    from (select *, {{ normal_form("value::string") }} as normal from {{ survey.spellings }})
    group by identity
    having sum(lines) >= {{ scope.min_count // scope.unit }}{{ " and not is_category" if most }}
),

common as (
    {% if tallies %}
    select segment_id, tallies.lines, marked_lines, identity, name, spellings, named, is_category
    from {{ tallies }} as tallies
    join spelt using (identity)
    where marked_lines * {{ scope.unit }} >= {{ needed(scope) }}
    {% else %}
    select 0 as segment_id, lines as marked_lines, * from spelt
    {% endif %}
){% if most %},

probed as (
    -- Only the {{ most }} commonest of each segment. For each option, only the commonest named item stays named.
    select
        * {{ EXCLUDE }} (named),
        {% for bit in (ANTECEDENT, CONSEQUENT) %}
        case when row_number() over (partition by segment_id order by named & {{ bit }} desc, marked_lines desc, identity) = 1
            then named & {{ bit }} else 0 end {{ "+" if not loop.last else "as named" }}
        {% endfor %}
    from common
),

chosen as (
    select *
    from (select *, row_number() over (partition by segment_id order by named desc, marked_lines desc, identity) as place from probed)
    where place <= {{ most }}
){% endif +%}

select
    {% if scope.is_split %}
    *, min(item) over (partition by segment_id) as first_item
from (select
    {% endif %}
    (row_number() over (order by segment_id, lines desc, identity) - 1)::integer as item,
    segment_id, identity, name, spellings, named::tinyint as named, is_category
from {{ "chosen" if most else "common" }}{{ ")" if scope.is_split }}
