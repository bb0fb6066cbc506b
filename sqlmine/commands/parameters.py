"""Builds a command's click options from their one declaration. Their values are checked there, not by click."""

from dataclasses import fields

import click

from sqlmine.options import Options, spelt
from sqlmine.parsers import flag


def parameters(options: type[Options]) -> list[click.Parameter]:
    made: list[click.Parameter] = []
    for each in fields(options):
        about = each.metadata
        default = f"  [default: {about['default']}]" if about["default"] else ""
        made.append(
            click.Option(
                [spelt(each.name)],
                metavar=about["metavar"] or None,
                help=about["help"] + default,
                is_flag=about["parse"] is flag or None,  # to click, False means that the value may be left out
                multiple=about["default"] == (),
            )
        )
    return made
