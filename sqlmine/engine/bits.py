"""What the bits in scratch tables mean. The templates know these names too."""

# A row of a cover is a block of baskets: one bit each, in some words. Words are signed, since DuckDB counts the bits of
# those fastest, and leave the sign bit alone.
WORD = 63
WORDS = 4
BLOCK = WORD * WORDS

# The bits of an item's `named` column. An itemset's are those of all its items together. An item that --consequent
# leaves out has the third.
ANTECEDENT, CONSEQUENT, NO_CONSEQUENT = 1, 2, 4

# Under --fuzzy, memberships are in 64ths.
FRACTION_BITS = 6
FULL = 1 << FRACTION_BITS
