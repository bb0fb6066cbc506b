comment on table {{ table }} is {{ comment | literal }}
