"""The address of a PostgreSQL database, and how it may be shown: never with its password."""

import re
from urllib.parse import unquote

from sqlmine.errors import UsageError

_HOST = r"(?:\[[^]@]*\]|[^:/@?,[]*)(?::\d*)?"
_ADDRESS = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://"  # SQLAlchemy names a driver after the plus
    r"(?:(?P<user>[^:/@?]*)(?P<password>:[^/@]*)?@)?"
    rf"(?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?]*)?)"
    r"(?:\?(?P<settings>.*))?",
    re.DOTALL | re.IGNORECASE,
)
_LIKE_AN_ADDRESS = re.compile(r"://|\bpostgres(ql)?(\+\w+)?:|(^|\s)(password|dbname) *=", re.IGNORECASE)
_SECRET = re.compile("password|secret|_key$", re.IGNORECASE)


def is_address(text: str) -> bool:
    """Whether it is meant for a server, however badly it is written. If so, no message may repeat it."""
    return bool(_LIKE_AN_ADDRESS.search(text))


def unreadable_address() -> UsageError:
    return UsageError(
        "That is no address that sqlmine can read. Give the path of a DuckDB or SQLite file, or an address such as "
        "postgresql://user@host:5432/database?sslmode=require\n"
        "Within a name or a password, write @ as %40, / as %2F, % as %25 and a space as %20."
    )


def for_libpq(address: str) -> str:
    """The whole address, in the one spelling that libpq and `without_password` read alike."""
    if not (parts := _ADDRESS.fullmatch(address)):
        raise unreadable_address()
    return _joined(parts, parts["password"] or "", (parts["settings"] or "").replace("@", "%40"))


def without_password(text: str) -> str:
    """Any text that is not a PostgreSQL address stays as it is."""
    if not (parts := _ADDRESS.fullmatch(text)):
        return text
    settings = (parts["settings"] or "").split("&")
    return _joined(parts, "", "&".join(each for each in settings if not _SECRET.search(unquote(each).split("=")[0])))


def _joined(parts: re.Match[str], password: str, settings: str) -> str:
    login = (parts["user"] or "") + password
    return f"postgresql://{login}{'@' * bool(login)}{parts['place']}{'?' * bool(settings)}{settings}"
