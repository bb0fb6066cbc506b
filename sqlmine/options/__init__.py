"""Every option, declared once. The command line, the Python functions and job files are built from these."""

from sqlmine.options.declaring import Options, spelt
from sqlmine.options.mining import MANNER, MineOptions
from sqlmine.options.report import ReportOptions
from sqlmine.options.sources import LAYOUT, LoadOptions, SourceOptions
from sqlmine.options.stored import (
    ChangeOptions,
    DropOptions,
    ItemsetOptions,
    RecommendOptions,
    RuleOptions,
    RunsOptions,
)

__all__ = [
    "DEMO_FILE",
    "LAYOUT",
    "MANNER",
    "ChangeOptions",
    "DropOptions",
    "ItemsetOptions",
    "LoadOptions",
    "MineOptions",
    "Options",
    "RecommendOptions",
    "ReportOptions",
    "RuleOptions",
    "RunsOptions",
    "SourceOptions",
    "spelt",
]

DEMO_FILE = "demo.duckdb"
