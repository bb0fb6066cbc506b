"""Results as HTML, for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from sqlmine.cells import cell


def table(rows: Iterable[Any], columns: Sequence[str]) -> str:
    header = "".join(f"<th>{escape(name)}</th>" for name in columns)
    body = ("".join(f"<td>{escape(cell(name, getattr(row, name)))}</td>" for name in columns) for row in rows)
    lines = "".join(f"<tr>{line}</tr>" for line in body)
    # The classes keep MathJax from reading what stands between two dollar signs as a formula.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{header}</tr></thead><tbody>{lines}</tbody></table>'
    )


def paragraph(text: str) -> str:
    return f'<p class="tex2jax_ignore mathjax_ignore">{escape(text)}</p>'
