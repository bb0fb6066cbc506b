"""A run as the store keeps it."""

from datetime import UTC, datetime

from sqlmine.plain import plain


def now() -> datetime:
    """In UTC, without a zone: every client can read that."""
    return datetime.now(UTC).replace(tzinfo=None)


@plain
class Record:
    job: str
    started_at: datetime
    options: str  # JSON
    basket_count: int | None = None
    min_count: int | None = None
    itemset_count: int | None = None
    rule_count: int | None = None
    item_count: int | None = None
    segment_count: int | None = None
    skipped_rows: int | None = None
    fingerprint: str | None = None
    error: str | None = None
