"""The options of `report`, and so of a job's key of that name."""

from sqlmine.options.declaring import Options, option, store_schema, stored_job, stored_segment, waiting
from sqlmine.parsers import database, whole
from sqlmine.plain import plain


def _path(value: object) -> str:
    if not isinstance(path := database(value), str):
        raise ValueError("must be the path of a file")
    return path


@plain
class ReportOptions(Options):
    output: str | None = option(_path, "FILE.html", "The page to write. One that is there already is replaced.")
    job: str | None = stored_job()
    segment: str | None = stored_segment()
    limit: int = option(whole, "N", "Most rules to put in the page. The best are chosen.", 5000)
    schema: str | None = store_schema()
    wait: int = waiting()
