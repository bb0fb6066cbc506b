"""Renders the Jinja templates in sql/."""

import re
from functools import cache
from importlib.resources import files

import jinja2

from sqlmine.engine import bits


def identifier(*parts: str) -> str:
    """Quote a name, which may have several parts."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(value: object) -> str:
    """Quote a value."""
    if value is None:
        return "null"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]::varchar[]"
    if isinstance(value, bool | int):
        return str(value).lower()
    return "'" + str(value).replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def spark_identifier(*parts: str) -> str:
    return ".".join("`" + part.replace("`", "``") + "`" for part in parts)


def spark_literal(value: object) -> str:
    """In Spark's text, a backslash escapes."""
    if not isinstance(value, str):
        return literal(value)
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"


@cache
def _environment(dialect: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(str(files("sqlmine.sql"))),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Compiling the templates takes longer than mining a small table.
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern=f"sqlmine-{dialect}-%s.cache"),
    )
    environment.filters |= {"identifier": identifier, "literal": literal}
    environment.globals |= {name: value for name, value in vars(bits).items() if name.isupper()}
    if dialect == "spark":
        environment.filters |= {"identifier": spark_identifier, "literal": spark_literal}
    # `extends` does not override macros, so a dialect's are laid over the defaults here.
    for name in dict.fromkeys(["duckdb", dialect, "counts", "scope", "text"]):
        macros = vars(environment.get_template(f"macros/{name}.sql").make_module())
        environment.globals |= {key: macro for key, macro in macros.items() if not key.startswith("_")}
    return environment


@cache
def _template(name: str, dialect: str) -> jinja2.Template:
    template = _environment(dialect).get_template(f"{name}.sql")
    template.globals = dict(template.globals)  # each rendering copies them, which is slow from Jinja's ChainMap
    return template


def render(template: str, dialect: str = "duckdb", /, **values: object) -> str:
    return _template(template, dialect).render(values).strip()


def like_pattern(name: str) -> str:
    """A name with * wildcards, as a LIKE pattern whose escape character is the backslash."""
    return re.sub(r"([\\%_])", r"\\\1", name).replace("*", "%")
