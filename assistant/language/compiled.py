"""Keeps what is built from grammar/ beside the compiled modules, and like them rebuilds it when stale or unwritable."""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import grammar

Built = TypeVar("Built")

GRAMMAR = Path(grammar.__file__).parent


def compiled(name: str, build: Callable[[], Built]) -> Built:
    """`build` must give only what `marshal` can keep."""
    path = GRAMMAR / "__pycache__" / f"{name}.{sys.implementation.cache_tag}.marshal"
    with suppress(OSError, ValueError, EOFError):
        stamp, kept = marshal.loads(path.read_bytes())
        if stamp == _stamp():
            return cast(Built, kept)
    built = build()
    with suppress(OSError):
        partial_file = path.with_suffix(f".{os.getpid()}")
        partial_file.write_bytes(marshal.dumps((_stamp(), cast(Any, built))))
        partial_file.replace(path)
    return built


@cache
def _stamp() -> list[tuple[str, int]]:
    sources = (*GRAMMAR.glob("*.lark"), *GRAMMAR.glob("*/*.toml"), *Path(__file__).parent.glob("*.py"))
    return sorted((path.name, path.stat().st_mtime_ns) for path in sources)
