"""A table's notes, random lists, common inventory and closed evenings. Every read names whose secrets it may hold."""

from collections.abc import Iterable, Sequence
from itertools import count
from sqlite3 import Connection
from typing import TypeVar

from msgspec import json
from msgspec.structs import replace

from assistant.model.names import fold
from assistant.model.papers import Closings, Content, Note, Paper, RandomList, Setting, Stash
from assistant.model.sheet import Item
from assistant.storage.memo import remembered

Single = TypeVar("Single", Stash, Closings, Setting)

_PUBLIC = 0
_read_content = json.Decoder(Content).decode
_ONE = "table_id = ? AND kind = ? AND keeper = ? AND key = ?"


def place(paper: Paper) -> tuple[str, int, str]:
    """No two papers of a table share it."""
    return paper.kind, (paper.secret and paper.author) or _PUBLIC, paper.content.key


@remembered("cast")
def every(db: Connection, table: int, kind: type[Content], reader: int | None = None) -> Sequence[Paper]:
    """The public ones, and the secrets of `reader`."""
    clause = "table_id = ? AND kind = ? AND keeper IN (?, ?)"
    return _select(db, clause, table, kind.__name__, _PUBLIC, reader or _PUBLIC)


@remembered("cast")
def notes(db: Connection, table: int, reader: int | None) -> Sequence[tuple[Paper, Note]]:
    """Oldest first."""
    found = ((each, each.content) for each in every(db, table, Note, reader) if isinstance(each.content, Note))
    return sorted(found, key=lambda pair: pair[1].at)


@remembered("cast")
def note_texts(db: Connection, table: int, reader: int | None) -> tuple[str, ...]:
    return tuple(note.text for _, note in notes(db, table, reader))


@remembered("cast")
def keys(db: Connection, table: int, kind: type[Content], reader: int) -> frozenset[str]:
    query = "SELECT key FROM papers WHERE table_id = ? AND kind = ? AND keeper IN (?, ?)"
    return frozenset(key for (key,) in db.execute(query, (table, kind.__name__, _PUBLIC, reader)))


@remembered("cast")
def single(db: Connection, table: int, kind: type[Single]) -> Single:
    return next((each.content for each in every(db, table, kind) if isinstance(each.content, kind)), kind())


def put(db: Connection, table: int, paper: Paper) -> None:
    values = (table, *place(paper), paper.author, json.encode(paper.content))
    db.execute("REPLACE INTO papers VALUES (?, ?, ?, ?, ?, ?)", values)


def remove(db: Connection, table: int, paper: Paper) -> None:
    db.execute(f"DELETE FROM papers WHERE {_ONE}", (table, *place(paper)))


def copy_table(db: Connection, source: int, target: int) -> None:
    """Serves both for joining tables and for parting them. A secret stays its author's on either side."""
    _adopt(db, target, _select(db, "table_id = ?", source))


def join_people(db: Connection, kept: int, absorbed: int) -> None:
    for (table,) in db.execute("SELECT DISTINCT table_id FROM papers WHERE author = ?", (absorbed,)).fetchall():
        theirs = _select(db, "table_id = ? AND author = ?", table, absorbed)
        db.execute("DELETE FROM papers WHERE table_id = ? AND author = ?", (table, absorbed))
        _adopt(db, table, [replace(paper, author=kept) for paper in theirs])
    # Their papers may have new numbers, which an undo would take for the old ones.
    db.execute("DELETE FROM changes WHERE owner = ? AND subject GLOB 'paper *'", (absorbed,))


def _adopt(db: Connection, table: int, arriving: Iterable[Paper]) -> None:
    """Chats that were linked before hold copies of the same papers, which are kept once."""
    here = {place(paper): paper for paper in _select(db, "table_id = ?", table)}
    known = set(map(_unnumbered, here.values()))
    clashing = []
    for paper in (each for each in arriving if _unnumbered(each) not in known):
        if here.setdefault(place(paper), paper) is paper:
            put(db, table, paper)
        else:
            clashing.append(paper)
    for paper in clashing:
        settled = _beside(paper, here)
        here[place(settled)] = settled
        put(db, table, settled)


def _unnumbered(paper: Paper) -> Paper:
    return replace(paper, content=replace(paper.content, number=0)) if isinstance(paper.content, Note) else paper


def _beside(paper: Paper, here: dict[tuple[str, int, str], Paper]) -> Paper:
    """What a paper becomes when its place is taken."""
    kind, keeper, _ = place(paper)
    match paper.content, here[place(paper)].content:
        case Note() as note, _:
            last = max(int(key) for *shelf, key in here if shelf == [kind, keeper])
            return replace(paper, content=replace(note, number=last + 1))
        case RandomList() as listed, _:
            names = (f"{listed.name} {number}" for number in count(2))
            name = next(name for name in names if (kind, keeper, fold(name)) not in here)
            return replace(paper, content=replace(listed, name=name))
        case Stash(arriving), Stash(held):
            return Paper(Stash(_pooled(held, arriving)))
        case _:
            return here[place(paper)]


def _pooled(held: tuple[Item, ...], arriving: tuple[Item, ...]) -> tuple[Item, ...]:
    pooled = {item.name.casefold(): item for item in held}
    for item in (each for each in arriving if each not in held):
        earlier = pooled.get(item.name.casefold(), replace(item, count=0))
        pooled[item.name.casefold()] = replace(earlier, count=earlier.count + item.count)
    return tuple(pooled.values())


def _select(db: Connection, clause: str, *values: int | str) -> list[Paper]:
    """Notes come in the order of their numbers."""
    query = f"SELECT content, author, keeper FROM papers WHERE {clause} ORDER BY keeper, CAST(key AS INTEGER), key"
    rows = db.execute(query, values)
    return [Paper(_read_content(content), author, keeper != _PUBLIC) for content, author, keeper in rows]
