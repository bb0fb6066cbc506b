"""Reads a TOML file of jobs, and checks all of it."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from sqlmine.errors import UsageError, did_you_mean
from sqlmine.options import LAYOUT, MineOptions, Options, RecommendOptions, ReportOptions, spelt
from sqlmine.parsers import text
from sqlmine.plain import plain

_PLACES = ("database", "output", "source")
_SECTIONS = ("recommend", "report")
_FILE_SCHEME = "(?:sqlite|duckdb):///"
# A job's own choice of one of these replaces the file's default for the others.
_ALTERNATIVES = (({"table"}, {"query"}), ({"since"}, {"window"}), ({"top_itemsets"}, {"min_support", "min_count"}))


@plain
class Job:
    name: str
    database: str
    table: str | None
    options: MineOptions
    recommend: RecommendOptions | None
    report: ReportOptions | None

    @property
    def store(self) -> object:
        return self.options.output or self.database


def read_jobs(file: str | os.PathLike[str], overrides: dict[str, Any]) -> dict[str, Job]:
    path = Path(file).expanduser()
    try:
        defaults = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as problem:
        raise UsageError(f"Cannot read {path}: {problem.strerror}. Check the path of the job file.") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Name a TOML file of jobs, saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as problem:
        raise UsageError(
            f"{path} is not valid TOML: {problem}. Text needs quotes; a path with \\ single ones."
        ) from None
    sections = defaults.pop("jobs", None)
    if not sections or not isinstance(sections, dict) or not all(isinstance(each, dict) for each in sections.values()):
        raise UsageError(f"{path} must have a section for each job, headed as in [jobs.daily].")
    with _located(str(path)):
        _check_keys(defaults, MineOptions, "database", "table", *_SECTIONS, "jobs")
        for key, value in defaults.items():
            if isinstance(value, dict) and key not in _SECTIONS:
                raise UsageError(f'"{key}" cannot be a section. Head each job as in [jobs.daily].')
    jobs: dict[str, Job] = {}
    for name, section in sections.items():
        with _located(f"{path}, [jobs.{name}]"):
            job = _job(name, _with_defaults(section, defaults) | overrides, path.resolve().parent)
            for other in jobs.values():
                if len({(_identity(each.store), each.options.schema, each.options.job) for each in (job, other)}) == 1:
                    raise UsageError(f'It would replace the results of [jobs.{other.name}]. Give each its own "job".')
                if job.report and other.report and _identity(job.report.output) == _identity(other.report.output):
                    raise UsageError(f'It would replace the report of [jobs.{other.name}]. Give each its own "report".')
            jobs[name] = job
    return jobs


def _identity(store: object) -> str:
    """What all the spellings of one database's address have in common."""
    path = re.sub(f"^{_FILE_SCHEME}", "", str(store))
    return path if "://" in path else os.path.realpath(path)


def _with_defaults(section: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    replaced = {
        key for pair in _ALTERNATIVES for own, other in (pair, pair[::-1]) if own & section.keys() for key in other
    }
    return {key: value for key, value in defaults.items() if key not in replaced} | section


def _job(name: str, keys: dict[str, Any], folder: Path) -> Job:
    _check_keys(keys, MineOptions, "database", "table", *_SECTIONS)
    keys = _with_places(keys, folder)
    database, table, recommend, report = (keys.pop(key, None) for key in ("database", "table", *_SECTIONS))
    if database is None:
        raise UsageError('Say what to mine, as in: database = "shop.duckdb"')
    if table is not None and ("query" in keys or not isinstance(table, str)):
        raise UsageError("Give either a table, by its name in quotes, or a query.")
    options = MineOptions.parse({"job": name} | keys)
    scoring = None if recommend is None else _recommend(recommend, database, options, folder)
    return Job(name, database, table, options, scoring, None if report is None else _report(report, options, folder))


def _recommend(keys: object, database: str, mined: MineOptions, folder: Path) -> RecommendOptions:
    """The baskets are in the job's database, and have its columns, unless the table says otherwise."""
    if not isinstance(keys, dict) or not {"table", "query", "source"} & keys.keys():
        raise UsageError('recommend must be a section that names the baskets to score, as in: table = "carts"')
    _check_keys(keys, RecommendOptions)
    if mined.maximal:
        raise UsageError("--maximal stores no rules, so there is nothing to recommend by. Leave one out.")
    inherited = {
        key: getattr(mined, key) for key in ("job", "threads", "wait", *(() if keys.keys() & {*LAYOUT} else LAYOUT))
    }
    inherited |= {"source": database if mined.output else None, "by": None if "segment" in keys else mined.by}
    inherited |= {"memory_limit": mined.memory_limit and f"{mined.memory_limit // 1000}kB", "schema": mined.schema}
    return RecommendOptions.parse(inherited | _with_places(keys, folder))


def _report(given: object, mined: MineOptions, folder: Path) -> ReportOptions:
    """A path, or a section with the options of the command."""
    keys = given if isinstance(given, dict) else {"output": given}
    _check_keys(keys, ReportOptions)
    if "output" not in keys:
        raise UsageError('The section report must name the page to write, as in: output = "rules.html"')
    if taken := sorted(keys.keys() & {"job", "schema"}):
        raise UsageError(f'A report shows the results of its own job. Leave "{taken[0]}" out of its section.')
    inherited = {"job": mined.job, "schema": mined.schema, "wait": mined.wait}
    return ReportOptions.parse(inherited | keys | {"output": _place("report", keys["output"], folder)})


def _check_keys(keys: dict[str, Any], options: type[Options], *more: str) -> None:
    known = [*(each.name for each in fields(options)), *more]
    for key in keys:
        if key not in known:
            nearest = did_you_mean(key, known) or " The keys are the command's options, with _ in place of -."
            raise UsageError(f'There is no key "{key}".{nearest}')


def _with_places(keys: dict[str, Any], folder: Path) -> dict[str, Any]:
    return keys | {key: _place(key, keys[key], folder) for key in _PLACES if key in keys}


def _place(key: str, value: object, folder: Path) -> str:
    def from_environment(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            raise UsageError(f"{key} needs the environment variable {match[1]}, which is not set. Set it for the job.")
        return os.environ[match[1]]

    try:
        address = re.sub(r"\$\{(\w+)\}", from_environment, text(value))
    except ValueError:
        raise UsageError(f"{key} must be a path, in quotes.") from None
    scheme, path = re.fullmatch(f"({_FILE_SCHEME})?(.*)", address, re.DOTALL).groups("")  # type: ignore[union-attr]
    return address if "://" in path or path.startswith("spark:") else scheme + str(folder / Path(path).expanduser())


@contextmanager
def _located(where: str) -> Iterator[None]:
    """Say where the fault is, and spell options as the file does."""
    try:
        yield
    except UsageError as problem:
        kinds = (MineOptions, RecommendOptions, ReportOptions)
        keys = {spelt(each.name): each.name for kind in kinds for each in fields(kind)}
        message = re.sub(r"--[a-z-]+", lambda match: keys.get(match[0], match[0]), str(problem))
        raise UsageError(f"{where}: {message}") from None
