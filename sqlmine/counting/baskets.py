"""Codes the lines as baskets of integers, in parts that each fit in memory."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from sqlmine.counting.scope import Scope
from sqlmine.counting.tuning import Tuning
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.plain import plain
from sqlmine.sources.survey import Survey

_DENSE_PARTS = 2  # a part of dense baskets can be this many times larger: while it is read, a basket is no list


class Length(NamedTuple):
    """The baskets of one length."""

    items: int
    rows: int
    baskets: int  # more than the rows, where equal baskets were merged

    @property
    def pairs(self) -> int:
        return self.rows * self.items * (self.items - 1) // 2


@plain
class Baskets:
    items: Table  # item, segment_id, identity, name, named: in each segment, the commonest has the lowest code
    parts: list[Table]  # items, weight: a sorted list, and how many baskets it stands for
    lengths: list[Length]  # longest first
    is_dense: bool
    is_weighted: bool  # whether a row may stand for more than one basket
    shards: int = 0  # if any, there is one part, and its column `shard` divides it

    def some(self, engine: Engine, first: int, step: int) -> Baskets:
        """Every so many of the parts. They are a fair sample if the baskets were coded with `least_parts`."""
        parts = self.parts[first::step]
        return replace(self, parts=parts, lengths=_lengths(engine, parts))


@plain
class Coder:
    """Reads the user's data. Once it has given the baskets, that data is no longer needed."""

    engine: Engine
    survey: Survey
    tuning: Tuning
    _tallies: Table | None = None

    def items(self, scope: Scope, most: int | None = None) -> Table:
        """Those that may be frequent; or else the `most` commonest of each segment, leaving categories out."""
        values = {"survey": self.survey, "scope": scope}
        if self._tallies is None and (scope.is_split or scope.wanted):
            self._tallies = self.engine.create("tallies", "baskets/tallies", **values)
        return self.engine.create("items", "baskets/items", tallies=self._tallies, most=most, **values)

    def baskets(self, scope: Scope, items: Table, least_parts: int = 1) -> Baskets:
        engine, survey = self.engine, self.survey
        item_count = engine.row("baskets/most_items", items=items)[0] if scope.is_split else items.rows
        is_dense = 0 < item_count <= self.tuning.dense_items
        count = ceil(survey.line_count / self.tuning.part_lines / (_DENSE_PARTS if is_dense else 1))
        shards, count = (max(count, 1), 1) if self.tuning.is_sharded else (0, max(count, least_parts))
        key = [f"basket_{place + 1}" for place in range(len(survey.keys))] + ["first_item"] * scope.is_split
        values = {"basket": ", ".join(key), "parts": count, "shards": shards}
        values |= {"scope": scope, "item_count": item_count}
        template = "baskets/fuzzy" if scope.fraction_bits else "baskets/dense" if is_dense else "baskets/sparse"
        coded = {"lines": survey.lines, "items": items}
        cuts = self._cuts(count) if least_parts == 1 else None
        dealt = None if cuts else engine.create("dealt_lines", "baskets/coded_lines", keys=None, **coded, **values)
        values |= {"parts": count if dealt else 1}
        parts = []
        for part in range(count):
            engine.reporter.step("Reading baskets", part, count)
            keys = cuts and cuts[part : part + 2]
            lines = dealt or engine.view("coded_lines", "baskets/coded_lines", keys=keys, **coded, **values)
            parts.append(engine.create(f"baskets_{part}", template, lines=lines, part=part, **values))
        if dealt:
            engine.drop(dealt)
        return Baskets(items, parts, _lengths(engine, parts), is_dense, is_dense or scope.fraction_bits > 0, shards)

    def _cuts(self, parts: int) -> list[int | None] | None:
        """The keys at which the parts start and end, where each can be read without the others.

        Otherwise the lines must be dealt into parts by hash, which takes a sort.
        """
        survey = self.survey
        if parts == 1:
            return [None, None]
        if len(survey.keys) > 1 or not survey.keys[0].is_whole:
            return None
        values = {"lines": survey.lines, "parts": parts, "part_lines": ceil(survey.line_count / parts)}
        cuts, is_in_order = self.engine.row("baskets/cuts", **values)
        return [None, *cuts, None] if is_in_order and len(set(cuts)) == parts - 1 else None


def _lengths(engine: Engine, parts: list[Table]) -> list[Length]:
    return [Length(*row) for row in engine.rows("baskets/lengths", parts=parts)]
