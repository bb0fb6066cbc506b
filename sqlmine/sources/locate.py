"""Tells what the first argument of `mine` is: a database, files of data, a data frame or Spark."""

import os
import re
from dataclasses import replace

from sqlmine.databases.base import Place
from sqlmine.databases.locate import is_database, locate
from sqlmine.errors import UsageError
from sqlmine.options import MineOptions, SourceOptions
from sqlmine.sources.files import DataFiles, Reading
from sqlmine.sources.frames import Frame, is_frame
lazy from sqlmine.sources.spark import locate_spark


def _is_spark(given: object) -> bool:
    if isinstance(given, str):
        return bool(re.match("spark:|sc://", given))
    return any(kind.__module__.startswith("pyspark.sql.") for kind in type(given).__mro__)


def locate_data(given: object, reading: Reading) -> Place:
    if isinstance(given, str | os.PathLike) and not is_database(given):
        return DataFiles(given, reading)
    if reading.baskets or reading.encoding:
        raise UsageError("--baskets and --encoding are for text files. Leave them out for a database or a data frame.")
    return Frame(given, reading) if is_frame(given) else locate(given)


def locate_source[Given: SourceOptions](given: object, options: Given) -> tuple[Place, Given]:
    """Also gives the options by which to read it: a basket file has the columns basket and item."""
    if isinstance(options, MineOptions) and _is_spark(given):
        return locate_spark(given, options), options
    reading = Reading(
        options.baskets,
        options.encoding,
        options.split,
        wanted=options.columns,
        short_rows=len(options.item) > 1 or any("*" in name for name in options.item),
        sql=" ".join(filter(None, [options.query, options.where])),
    )
    place = locate_data(given, reading)
    if options.baskets:
        options = replace(options, baskets=False, basket=("basket",), item=("item",), split=None)
    return place, options
