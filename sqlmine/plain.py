"""Declares the classes that only carry values from one part of sqlmine to another."""

from dataclasses import Field, dataclass, field
from typing import dataclass_transform


@dataclass_transform(eq_default=False, field_specifiers=(Field, field))
def plain[Kind](kind: type[Kind]) -> type[Kind]:
    """A dataclass with only its constructor. Generating the other methods would be a twentieth of a short run."""
    return dataclass(kind, eq=False, repr=False)
