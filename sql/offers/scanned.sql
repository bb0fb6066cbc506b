{# The lines of a table. A composite key becomes a JSON array of its parts. #}
{% set parts = survey.keys | length %}
(
    select
        {{ "basket_1" if parts == 1 else "to_json([" ~ each("basket_#::varchar", 1, parts) ~ "])::varchar" }} as basket,
        {{ "segment, " if by }}identity::varchar as identity
    from {{ survey.lines }} join {{ survey.spellings }} using (value){{ " where degree >= %d" % (FULL // 2) if survey.terms }}
)
