"""Finds what to offer each basket: it walks a prefix tree of the rules' antecedents, with all baskets at once."""

from math import ceil

from sqlmine.engine.duckdb import Engine, Table
from sqlmine.engine.templates import render
from sqlmine.plain import plain

_PART_LINES = 1_000_000  # each line may match many antecedents, and lists cannot spill


@plain
class Rulebook:
    """A copy of the stored rules that can be offered."""

    rules: Table  # rule_id, segment, antecedent, consequent, rule, size, confidence, lift
    items: Table  # item, segment, name, identity: from 0 for the commonest
    categories: Table  # item, category: identities
    terms: Table  # the columns of sqlmine_terms, identity and mark


@plain
class Held:
    lines: Table  # basket, item, part
    parts: int


@plain
class Offers:
    engine: Engine
    book: Rulebook
    has_segments: bool  # whether each basket says which segment's rules apply to it

    def coded(self, lines: str, line_count: int) -> Held:
        """Read lines with the columns basket and identity, and perhaps segment."""
        parts = max(1, ceil(line_count / _PART_LINES))
        values = {"book": self.book, "held": lines, "parts": parts, "by": self.has_segments}
        return Held(self.engine.create("held_items", "offers/held_items", **values), parts)

    def best(self, held: Held, limit: int | None) -> Table:
        """Each basket's best offers: basket, rank, item, rule_id, rule, confidence, lift."""
        engine, best = self.engine, Table("best_offers")
        with engine.as_written():
            paths = engine.create("paths", "offers/paths", book=self.book)
            branches = engine.create("branches", "offers/branches", paths=paths)
            offers = engine.create("offers", "offers/offers", book=self.book, paths=paths, branches=branches)
            (depth,) = engine.row("offers/depth", paths=paths)
            tree = {"branches": branches, "offers": offers, "depth": depth}
            for part in range(held.parts):
                engine.reporter.step("Scoring baskets", part, held.parts)
                baskets = engine.create("held", "offers/baskets", lines=held.lines, part=part, by=self.has_segments)
                best = engine.append(best, "offers/best", baskets=baskets, limit=limit, **tree)
        return Table(f"({render('offers/named', best=best, offers=offers)})", best.rows)
