"""Turns numeric columns into items: bins cut at quantiles, or fuzzy terms around the centres of clusters."""

from itertools import pairwise
from math import floor, log10

from sqlmine.engine.duckdb import Engine, Table
from sqlmine.sources.layout import Cut

_NAMES = {
    1: ["any"],
    2: ["low", "high"],
    3: ["low", "medium", "high"],
    4: ["low", "medium-low", "medium-high", "high"],
    5: ["very low", "low", "medium", "high", "very high"],
}
_MOST_POINTS = 2**16  # beyond this many distinct numbers, c-means works on as many cells of equal width
_MOST_STEPS = 300
_SETTLED = 1e-8  # of the least gap between centres
_DIGITS = 4  # of that gap, in a peak: sums of floats vary in their last digits from run to run


def find_terms(engine: Engine, numbers: Table, cuts: tuple[Cut, ...]) -> Table:
    """Columns: item, column_name, low, peak, high."""
    terms = engine.create("terms", "terms/none")
    for place, cut in enumerate(cuts, 1):
        values = engine.create("numeric_values", "terms/values", numbers=numbers, place=place)
        if not cut.is_fuzzy:
            terms = engine.append(terms, "terms/bins", values=values, cut=cut)
        elif values.rows:
            peaks = _peaks(engine, values, min(cut.terms, values.rows))
            names = _NAMES.get(len(peaks)) or [f"level {number + 1}" for number in range(len(peaks))]
            terms = engine.append(terms, "terms/triangles", peaks=list(zip(names, peaks, strict=True)), cut=cut)
    return terms


def _peaks(engine: Engine, values: Table, count: int) -> list[float]:
    """Fuzzy c-means, from centres spread evenly from the lowest number to the highest."""
    lowest, highest = engine.row("terms/extent", values=values)
    if count == 1:
        return [lowest]
    cells = _MOST_POINTS if values.rows > _MOST_POINTS else None
    points = engine.create("points", "terms/points", values=values, lowest=lowest, highest=highest, cells=cells)
    centres = [number / (count - 1) for number in range(count)]
    for _ in range(_MOST_STEPS):
        before, centres = centres, sorted(engine.row("terms/centres", points=points, centres=centres))
        if max(abs(now - then) for now, then in zip(centres, before, strict=True)) <= _SETTLED * _least_gap(centres):
            break
    digits = _DIGITS - floor(log10(_least_gap(centres)) + log10(highest / 2 - lowest / 2) + log10(2))
    return sorted({round(lowest * (1 - centre) + highest * centre, digits) for centre in centres})


def _least_gap(centres: list[float]) -> float:
    return max(1e-9, min(higher - lower for lower, higher in pairwise(centres)))
