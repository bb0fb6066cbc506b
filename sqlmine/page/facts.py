"""What the page says about its run: what was mined, when and how."""

import shlex
from datetime import datetime
from typing import Any

from sqlmine.options import MANNER, spelt
from sqlmine.store.history import StoredRun

# A page is passed around, so it does not say where results are kept. The rest of these have no bearing on the rules.
_UNSAID = {"table", "job", "output", "schema", "into", "keep", "max_itemsets", "max_rules", *MANNER}


def facts(run: StoredRun, database: str, times: list[datetime], segment: str | None) -> dict[str, Any]:
    """`times` are those at which this run and the one before it, if one is kept, finished."""
    options = run.options
    command = ["sqlmine", "rules", database, "--job", run.job, *(["--segment", segment] if segment else [])]
    return {
        "run": run,
        "options": options,
        "settings": [_setting(name, value) for name, value in options.items() if name not in _UNSAID],
        "times": [f"{each.day} {each:%B %Y at %H:%M} UTC" for each in times],
        "command": shlex.join([*command, "--format", "csv"]),
    }


def _setting(name: str, value: object) -> str:
    if value is True:
        return spelt(name)
    return " ".join(shlex.join([spelt(name), str(each)]) for each in (value if isinstance(value, list) else [value]))
