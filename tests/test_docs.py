"""The examples in the docs run, and the reference leaves nothing out."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from shops import Shop

import sqlmine
from sqlmine.commands.main import commands

ROOT = Path(__file__).parent.parent
PAGES = ["algorithms", "commands", "data", "numbers", "python", "report", "switching", "views"]
MANUAL = ["README.md", *(f"docs/{page}.md" for page in PAGES)]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def section(page, heading):
    found = re.search(rf"^## `{heading}`\n(.*?)(?=^## |\Z)", read(page), re.MULTILINE | re.DOTALL)
    assert found, f"{page} has no section on {heading}"
    return found[1]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return sqlmine.demo(tmp_path_factory.mktemp("docs") / "demo.duckdb").database


@pytest.mark.parametrize("page", MANUAL)
def test_the_examples_run(page, sample, tmp_path, monkeypatch):
    """In order, beside demo.duckdb. Blocks marked `bash` set the project up, so they are not run."""
    shutil.copytree(sample.parent, tmp_path, dirs_exist_ok=True)
    shop = Shop(tmp_path / sample.name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    examples = re.findall(r"^```(sh|sql|python)\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)
    assert examples
    names = {}
    for language, code in examples:
        if language == "sh":
            done = subprocess.run(["bash", "-euo", "pipefail", "-c", code], capture_output=True, text=True)
            assert done.returncode == 0, code + done.stderr
            assert "No stored row" not in done.stderr and "No frequent item" not in done.stderr, code
        elif language == "sql":
            assert shop.sql(code), code
        else:
            exec(code, names)


@pytest.mark.parametrize("name", commands.commands)
def test_each_command_lists_just_its_options(name):
    text = section("docs/commands.md", f"sqlmine {name}")
    options = {each for param in commands.commands[name].params for each in param.opts if each[0] == "-"}
    assert set(re.findall(r"^\| `(--[\w-]+)", text, re.MULTILINE)) <= options <= set(re.findall(r"`(--[\w-]+)", text))


def test_each_python_name_is_documented():
    text = read("docs/python.md")
    assert [name for name in sqlmine.__all__ if f"sqlmine.{name}" not in text] == []
    assert [each.name for each in fields(sqlmine.Run) if each.repr and f"`{each.name}`" not in text] == []


def test_each_view_and_column_is_documented(sample):
    columns = Shop(sample).sql(
        "select view_name, column_name from duckdb_views() join duckdb_columns() on table_oid = view_oid "
        "where starts_with(view_name, 'sqlmine_') and view_name <> 'sqlmine_rule_history'"
    )
    assert columns
    assert [(view, name) for view, name in columns if f"`{name}`" not in section("docs/views.md", view)] == []


def test_the_readme_lists_each_page():
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in read("README.md")] == []
