"""Finds the items that --antecedent, --consequent and --exclude name."""

from sqlmine.engine.duckdb import Engine, Table
from sqlmine.engine.templates import like_pattern
from sqlmine.errors import UsageError
from sqlmine.options import MineOptions, spelt

_OPTIONS = ("antecedent", "consequent", "exclude")


def named_spellings(engine: Engine, spellings: Table, options: MineOptions) -> Table:
    """The spellings of the items that are not excluded, each with the bits `named`."""
    names = [(option, name, like_pattern(name)) for option in _OPTIONS for name in getattr(options, option)]
    if not names:
        return spellings
    values = {"spellings": spellings, "options": options}
    matches = engine.create("matches", "source/matches", names=names, **values)
    # Where there is no item at all, the fault is in the data and not in the name.
    misses = engine.rows("source/unmatched", matches=matches, **values) if spellings.rows else []
    for option, name, is_excluded, nearest in misses:
        if is_excluded:
            raise UsageError(f'--exclude removes every item that {spelt(option)} "{name}" names. Leave one out.')
        hint = "Did you mean " + " or ".join(f'"{each}"' for each in nearest) + "?" if nearest else "* is a wildcard."
        raise UsageError(f'No item matches {spelt(option)} "{name}". {hint}')
    return engine.create("named_spellings", "source/named_spellings", matches=matches, **values)
