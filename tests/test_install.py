"""Installed outside the checkout, the package holds all that it needs."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.slow


def call(*line, **options):
    done = subprocess.run(line, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(project):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", project.parent, project)
    return next(project.parent.glob("sqlmine-*.whl"))


def git_url(project):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Test"]):
        call("git", *identity, *step, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_mines_when_installed(tmp_path, shop, package):
    project, venv = tmp_path / "project", tmp_path / "venv"
    for folder in ("sqlmine", "sql", "migrations"):
        shutil.copytree(ROOT / folder, project / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, project)
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    call(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-deps", package(project))
    shutil.rmtree(project)

    # The dependencies are borrowed. PYTHONPATH reads no .pth file, so the editable install stays out of sight.
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}}
    assert call(venv / "bin/python", "-c", "import sqlmine; print(sqlmine.__file__)", **outside).startswith(str(venv))
    assert "=>" in call(venv / "bin/sqlmine", "demo", **outside)
    call(venv / "bin/sqlmine", *shop.baskets(["ab"]).arguments("--min-count", 1), **outside)
    assert shop.rule_texts() == ["a => b", "b => a"]
