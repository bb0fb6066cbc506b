-- The items that each name means: the item of that name, or else all that match it as a pattern.
with names as (
    select *, {{ identity_of("name", options.ignore_case) }} as exact, {{ identity_of("wildcards", options.ignore_case) }} as pattern
    from (values
        {% for name in names %}
        ({{ loop.index }}, {{ name | map("literal") | join(", ") }}){{ "," if not loop.last }}
        {% endfor %}
    ) as names (place, option, name, wildcards)
),

fits as (
    select place, identity
    from (
        select place, identity, exact, bool_or(identity::string = exact) over (partition by place) as has_exact
        from {{ spellings }}
        join names on identity::string = exact or identity::string like pattern escape {{ "\\" | literal }}
    )
    where identity::string = exact or not has_exact
)

select place, option, name, identity from names left join fits using (place)
