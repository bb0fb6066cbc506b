"""Decides which candidates to count next, and which rules follow from the counts."""
