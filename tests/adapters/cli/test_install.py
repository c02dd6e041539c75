"""The product as a newcomer gets it: in a fresh environment, away from the checkout."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.serve import clean_environment

ROOT = Path(__file__).parents[3]
# The network libraries load only when used, so `say` alone would not notice one that is not declared.
IMPORT_EVERYTHING = """
import adapters, assistant, importlib, pkgutil
for package in (adapters, assistant):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The sources as they are now, committed or not, without compiled catalogs."""
    copy = tmp_path_factory.mktemp("repository")
    for folder in ("adapters", "assistant", "grammar", "locales", "tools"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-m", "Sources", cwd=copy)
    return copy


def wheel(repository, folder):
    """Built from the source distribution, which must therefore be whole too."""
    run(sys.executable, "-m", "build", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


def git_url(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_speaks_both_languages(repository, tmp_path, source):
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", source(repository, tmp_path / "dist"))
    away = {"cwd": tmp_path, "env": clean_environment(tmp_path)}
    for phrase, outcome in [
        ("tiro Scassinare 9 al buio -5", "Fallimento di 8"),
        ("roll Lockpicking 9 in the dark -5", "Failure by 8"),
    ]:
        assert outcome in run(programs / "regista", "say", phrase, "--dice", "2,5,5", **away)
    assert '"intent":"rule"' in run(programs / "regista", "say", "come funzionano i critici?", "--json", **away)
    run(programs / "python", "-c", IMPORT_EVERYTHING, **away)
