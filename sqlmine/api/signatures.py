"""Shows a function's options in its signature and help, from their one declaration."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from sqlmine.options import Options


def takes[Function: Callable[..., Any]](options: type[Options]) -> Callable[[Function], Function]:
    def describe(function: Function) -> Function:
        signature = inspect.signature(function)
        *named, _ = signature.parameters.values()
        keyword = inspect.Parameter.KEYWORD_ONLY
        named += [inspect.Parameter(each.name, keyword, default=each.metadata["default"]) for each in fields(options)]
        function.__signature__ = signature.replace(parameters=named)  # type: ignore[attr-defined]
        lines = [f"{each.name}: {each.metadata['help']}" for each in fields(options)]
        function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", *lines])
        return function

    return describe
