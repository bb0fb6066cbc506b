select identity as item, other as category from {{ kin }}
