"""The options of `mine`, and so of a job."""

from fractions import Fraction

from sqlmine import thresholds
from sqlmine.errors import UsageError
from sqlmine.options.declaring import (
    left_side,
    memory,
    option,
    repeated,
    right_side,
    spelt,
    store_schema,
    switch,
    thread_count,
    waiting,
)
from sqlmine.options.sources import SourceOptions
from sqlmine.parsers import (
    algorithm,
    database,
    text,
    whole,
    whole_or_all,
)
from sqlmine.plain import plain

MANNER = ("force", "memory_limit", "threads", "wait", "show_sql", "quiet")  # how a run goes, not what it stores

_TOP_ITEMSETS = 10_000
_ABOUT_RULES = ("min_confidence", "min_lift", "significance", "antecedent", "consequent", "max_consequent", "into")


@plain
class MineOptions(SourceOptions):
    min_support: Fraction | None = option(
        thresholds.positive_share, "SHARE", "Least share of the baskets that an itemset is in: 0.01 or 1%."
    )
    min_count: int | None = option(
        whole, "N", "Least number of baskets that an itemset is in. With --min-support, the higher holds."
    )
    top_itemsets: int = option(
        whole, "N", "With neither, the lowest count is chosen that gives at most N itemsets of 2+ items.", _TOP_ITEMSETS
    )
    min_confidence: Fraction = option(thresholds.share, "SHARE", "Least confidence of a rule: 0.5 or 50%.", 0.1)
    min_lift: Fraction | None = option(thresholds.multiple, "X", "Least lift of a rule.")
    significance: Fraction | None = option(
        thresholds.positive_share, "ALPHA", "Keep only rules that chance cannot explain, at a level such as 0.05."
    )
    antecedent: tuple[str, ...] = left_side()
    consequent: tuple[str, ...] = right_side()
    exclude: tuple[str, ...] = repeated("ITEM", "Read these items as absent. Repeats; * is a wildcard.")
    max_length: int | None = option(whole, "N", "Most items in an itemset or rule. There is no limit by default.")
    max_consequent: int | None = option(whole_or_all, "N|all", "Most items on the right of a rule.", 1)
    maximal: bool = switch("Store only the itemsets with no frequent superset, and no rules. For long patterns.")
    border: bool = switch("Also store the sets that are not frequent though all their subsets are.")
    algorithm: str | None = option(
        algorithm, "NAME", "apriori (the default), pincer (with --maximal), partition, dic or fp-growth. Same results."
    )
    max_itemsets: int = option(whole, "N", "Refuse a run that would find more itemsets.", 10_000_000)
    max_rules: int = option(whole, "N", "Refuse a run that would find more rules.", 50_000_000)

    job: str | None = option(text, "NAME", 'Name to store the results under. By default the table\'s, or "query".')
    output: object = option(
        database, "DATABASE", "Store the results in this other database. A file is made if need be."
    )
    schema: str | None = store_schema()
    into: str | None = option(text, "TABLE", "Also write the rules as one flat table of this name.")
    keep: int = option(whole, "N", "Runs of the job to keep.", 5)
    force: bool = switch("Store a run that found no basket, even over one that found some.")

    memory_limit: int | None = memory()
    threads: int | None = thread_count()
    wait: int = waiting()
    show_sql: bool = switch("Print each statement as it runs, with its rows and time.")
    quiet: bool = switch("Print nothing unless the run fails.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.top_itemsets != _TOP_ITEMSETS and not self.is_automatic:
            raise UsageError(
                "--top-itemsets chooses the threshold, so it does not go with --min-support or --min-count."
            )

        if self.fuzzy and self.significance:
            raise UsageError("--significance tests whole counts, and --fuzzy gives fractions. Use --bins, or no test.")
        if self.border and (self.antecedent or self.consequent):
            raise UsageError("--border needs every frequent itemset. Leave out --antecedent and --consequent.")
        if self.maximal:
            self._check_maximal()
        if self.chosen_algorithm != "apriori" and self.is_automatic:
            raise UsageError(f"--algorithm {self.algorithm} needs a threshold. Give --min-support or --min-count.")
        if self.chosen_algorithm != "apriori" and self.fuzzy:
            raise UsageError("Only apriori mines --fuzzy columns. Leave out --algorithm, or use --bins.")

    def _check_maximal(self) -> None:
        if self.is_automatic:
            raise UsageError("--maximal needs a threshold. Give --min-support or --min-count.")
        for name in self.changed():
            if name in _ABOUT_RULES:
                raise UsageError(f"--maximal stores no rules, so it does not go with {spelt(name)}. Leave one out.")

    @property
    def chosen_algorithm(self) -> str:
        return self.algorithm or ("pincer" if self.maximal and not self.fuzzy else "apriori")

    @property
    def is_automatic(self) -> bool:
        return self.min_support is None and self.min_count is None
