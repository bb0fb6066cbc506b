"""Codes baskets as integers and counts itemsets in them, for any algorithm."""
