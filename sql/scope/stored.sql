select *, {{ bits }} as fraction_bits from {{ segments }}
