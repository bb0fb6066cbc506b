"""What a run tells whoever is watching it."""

import re
import sys

# Control characters, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line of text, with anything that a terminal would obey spelt out as an escape."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str) -> None:
    """Write a message to standard error."""
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr, flush=True)


class Reporter:
    """Ignores progress. The command line has a subclass that draws it."""

    def step(self, description: str, done: int = 0, total: int | None = None) -> None:
        """The run has reached a step, and has finished `done` of its `total` batches."""

    def tick(self) -> None:
        """Called several times a second while a statement runs."""

    def clear(self) -> None:
        """Make way for other output, until the next step."""

    def write(self, text: str) -> None:
        say(text)
