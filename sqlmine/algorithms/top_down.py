"""The maximal frequent candidate set of Pincer-Search: the largest sets that hold no set known to be infrequent."""

from math import ceil

from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.sets import Scan, count_sets
from sqlmine.engine.bits import WORD
from sqlmine.engine.duckdb import Table
from sqlmine.engine.templates import render
from sqlmine.plain import plain

_WORK_A_SET = 100  # comparisons that take as long as making one set does
_FEW_OPEN_SETS = 64  # each gives way to as many sets as it has items


@plain
class TopDown:
    counter: Counter
    infrequent: Table  # masks
    _bits: Table
    _class_count: int
    _scan: Scan
    counted: Table | None = None  # the sets, with their items and counts
    open: Table | None = None  # the masks of those that are not frequent

    @classmethod
    def start(cls, counter: Counter, pairs: Level) -> TopDown | None:
        """None where there are too many items."""
        engine = counter.engine
        classes = engine.create("classes", "pincer/classes", pairs=pairs.itemsets, scope=counter.scope)
        (count,) = engine.row("pincer/class_count", classes=classes)
        if count > counter.tuning.top_down_items:
            return None
        bits = engine.create("bits", "pincer/bits", classes=classes, width=ceil(count / WORD))
        scan = Scan.of(counter, counter.baskets, f"({render('sets/listed', level=pairs)})")
        top = cls(counter, Table("infrequent_masks"), bits, count, scan)
        top.infrequent = top._append(top.infrequent, "pincer/infrequent_pairs", pairs=pairs.itemsets)
        return top

    @property
    def _width(self) -> int:
        """The words in a mask."""
        return ceil(self._class_count / WORD)

    @property
    def _values(self) -> dict[str, object]:
        return {"bits": self._bits, "class_count": self._class_count, "width": self._width}

    @property
    def is_done(self) -> bool:
        """Whether all the sets are frequent, and so are the maximal itemsets."""
        return self.open is not None and not self.open.rows

    def learn(self, sets: Table) -> None:
        """Take note of some infrequent lists of items."""
        self.infrequent = self._append(self.infrequent, "pincer/infrequent_sets", sets=sets)

    def descend(self) -> bool:
        """Take note of the open sets themselves, if they are few."""
        if self.open is None or self.open.rows > _FEW_OPEN_SETS:
            return False
        self.infrequent = self._append(self.infrequent, "engine/all", table=self.open)
        return True

    def split_and_count(self, work: int) -> bool:
        """Split the set of all items by each infrequent set, and count the parts, unless that is too much work."""
        engine = self.counter.engine
        sets, unsplit = self._create("top_sets", "pincer/everything"), 1
        while unsplit:
            engine.reporter.step("Splitting the largest candidates")
            work -= unsplit * (self.infrequent.rows + _WORK_A_SET) * self._width
            if work < 0:
                return False
            sets = self._create("top_sets", "pincer/split", sets=sets, infrequent=self.infrequent)
            (unsplit,) = engine.row("pincer/unsplit", sets=sets)
        listed = self._create("top_lists", "pincer/listed", sets=sets)
        self.counter.work.candidates += listed.rows
        self.counted = count_sets(self.counter, listed, [self._scan], "top_counts")
        self.open = self._create("open_sets", "pincer/open", sets=sets, counted=self.counted)
        return True

    def narrowed(self, level: Level) -> Level:
        is_cheap = self.open and self.open.rows * len(level) <= self.counter.tuning.split_work
        kept = self._create(f"narrowed_{level.size}", "pincer/narrowed", level=level, open=is_cheap and self.open)
        return self.counter.narrowed(level, kept)

    def _create(self, name: str, template: str, **values: object) -> Table:
        return self.counter.engine.create(name, template, **values, **self._values)

    def _append(self, table: Table, template: str, /, **values: object) -> Table:
        return self.counter.engine.append(table, template, **values, **self._values)
