"""The options of the commands that work on stored results."""

from fractions import Fraction

from sqlmine import thresholds
from sqlmine.errors import UsageError
from sqlmine.options.declaring import (
    Options,
    left_side,
    memory,
    option,
    repeated,
    right_side,
    row_limit,
    store_schema,
    stored_job,
    stored_segment,
    switch,
    thread_count,
    waiting,
)
from sqlmine.options.sources import SourceOptions
from sqlmine.parsers import (
    database,
    text,
    whole,
)
from sqlmine.plain import plain


@plain
class RecommendOptions(SourceOptions):
    table: str | None = option(text, "TABLE", "Score every basket of this table, and store the offers.")
    source: object = option(database, "DATABASE", "The database or file that holds the baskets, if not this one.")
    job: str | None = stored_job()
    segment: str | None = stored_segment()
    limit: int | None = option(whole, "N", "Most items to offer. For each basket of a table, 10 by default.")
    memory_limit: int | None = memory()
    threads: int | None = thread_count()
    schema: str | None = store_schema()
    wait: int = waiting()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.by and self.segment:
            raise UsageError("--by gives each basket its own segment's rules, and --segment one for all. Give one.")

    @property
    def scores_table(self) -> bool:
        return bool(self.table or self.query or self.source is not None)


@plain
class RunsOptions(Options):
    job: str | None = option(text, "NAME", "Only the runs of this job.")
    limit: int | None = row_limit()
    schema: str | None = store_schema()
    wait: int = waiting()


@plain
class ChangeOptions(Options):
    job: str | None = stored_job()
    segment: str | None = stored_segment()
    limit: int | None = row_limit()
    schema: str | None = store_schema()
    wait: int = waiting()


@plain
class DropOptions(Options):
    all: bool = switch("Remove every job, and all that sqlmine made in the database.")
    schema: str | None = store_schema()
    wait: int = waiting()


@plain
class ReadOptions(Options):
    job: str | None = stored_job()
    segment: str | None = stored_segment()
    min_support: Fraction | None = option(thresholds.share, "SHARE", "Least support: 0.01 or 1%.")
    min_count: int | None = option(whole, "N", "Least count.")
    max_length: int | None = option(whole, "N", "Most items.")
    where: str | None = option(text, "SQL", 'Any condition on the view\'s columns, such as "size >= 3".')
    ascending: bool = switch("Sort from lowest to highest.")
    limit: int | None = row_limit()
    schema: str | None = store_schema()
    wait: int = waiting()


@plain
class RuleOptions(ReadOptions):
    antecedent: tuple[str, ...] = left_side()
    consequent: tuple[str, ...] = right_side()
    min_confidence: Fraction | None = option(thresholds.share, "SHARE", "Least confidence: 0.5 or 50%.")
    min_lift: Fraction | None = option(thresholds.multiple, "X", "Least lift.")
    hide_redundant: bool = switch("Leave out a rule where part of its left side predicts as well.")
    best: bool = switch("The useful rules: none redundant, one for each itemset, by count times the logarithm of lift.")
    sort: str = option(text, "MEASURE", "Any measure: lift, confidence, count, leverage, ... Highest first.", "lift")


@plain
class ItemsetOptions(ReadOptions):
    item: tuple[str, ...] = repeated("ITEM", "The itemset holds one of these. Repeats; * is a wildcard.")
    min_length: int | None = option(whole, "N", "Fewest items.")
    closed: bool = switch("Only itemsets with no superset of the same count.")
    maximal: bool = switch("Only itemsets with no frequent superset.")
    generators: bool = switch("Only itemsets with no subset of the same count.")
    border: bool = switch("In their place, the sets that are not frequent though all their subsets are.")
    sort: str = option(text, "MEASURE", "count, support or size. Highest first.", "count")

    def __post_init__(self) -> None:
        if self.border and (self.closed or self.maximal or self.generators):
            raise UsageError("--border gives sets that are not frequent, so it goes with no other kind. Give one.")
