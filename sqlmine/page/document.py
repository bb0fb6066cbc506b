"""Puts the page together from its template, its script and styles, Plotly and the data."""

import json
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import jinja2

from sqlmine.errors import UsageError
from sqlmine.version import VERSION

# They share one scope, so each comes after those that it needs on loading.
_SCRIPTS = ("data", "words", "filters", "picker", "tips", "summary", "table", "changes", "basket",
            "charts", "scatter", "layout", "network", "heatmap", "main")  # fmt: skip


def plotly_script() -> Traversable:
    """The browser's library, which comes inside the Python package."""
    try:
        return files("plotly") / "package_data" / "plotly.min.js"
    except ImportError:
        raise UsageError("A report needs plotly for its charts. Run: pip install plotly") from None


def document(data: dict[str, Any], facts: dict[str, Any]) -> str:
    """`data` is for the script, and `facts` for the template."""
    assets = files("sqlmine.page") / "assets"

    def asset(name: str) -> str:
        return (assets / name).read_text(encoding="utf-8")

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["number"] = "{:,}".format
    return environment.from_string(asset("page.html")).render(
        facts,
        version=VERSION,
        styles=asset("page.css"),
        script="\n".join(asset(f"{name}.js") for name in _SCRIPTS),
        plotly=plotly_script().read_text(encoding="utf-8"),
        # Without a "<", no item can end the element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
