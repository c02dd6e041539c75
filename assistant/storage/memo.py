"""Keeps what was read until something that it came from is written. Triggers say when, so no writer can forget to."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, Concatenate, Literal, ParamSpec, TypeAlias, TypeVar

Scope: TypeAlias = Literal["seats", "cast", "message"]
"""Who sits where; the names at a table; and what changes with every move, which is kept for one message only."""
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_ROOM: dict[Scope, int] = {"seats": 4096, "cast": 256, "message": 256}
_NAMED = "json_extract(CAST({}.sheet AS TEXT), '$.traits', '$.weapons', '$.advantages', '$.items')"
_MOVED = " OR ".join(f"OLD.{each} IS NOT NEW.{each}" for each in ("table_id", "key", "name", "owner"))
# By table: what any new or deleted row outdates, and the condition on which a changed one does.
_SOURCES: dict[str, dict[Scope, str]] = {
    "accounts": {"seats": "1"},
    "chats": {"seats": "1"},
    "people": {"seats": "OLD.lang IS NOT NEW.lang"},
    "questions": {"seats": "1"},
    "saved_rolls": {"seats": "1"},
    "tables": {"seats": "OLD.undo_steps = NEW.undo_steps"},
    "members": {"seats": "1", "cast": "1"},
    "conditions": {"seats": "1", "cast": "1"},
    "papers": {"cast": "1"},
    "loans": {"message": "1"},
    "turn_orders": {"seats": "OLD.table_id != NEW.table_id", "message": "1"},
    "characters": {
        "seats": _MOVED,
        "cast": f"{_MOVED} OR {_NAMED.format('OLD')} IS NOT {_NAMED.format('NEW')}",
        "message": "1",
    },
}


class Memo:
    def __init__(self) -> None:
        self.known: dict[Scope, dict[tuple[object, ...], Any]] = {scope: {} for scope in _ROOM}
        self.is_watching = False

    def forget(self, *scopes: Scope) -> None:
        for scope in scopes or self.known:
            self.known[scope].clear()

    def give_up(self) -> None:
        self.is_watching = False
        self.forget()

    def watch(self, db: Connection) -> None:
        self.is_watching = True
        db.create_function("outdate", 1, self.forget)
        db.executescript(
            "".join(
                f"CREATE TEMP TRIGGER {table}_{event}_{scope} AFTER {event} ON main.{table} "
                f"WHEN {condition if event == 'UPDATE' else 1} BEGIN SELECT outdate('{scope}'); END;"
                for table, scopes in _SOURCES.items()
                for scope, condition in scopes.items()
                for event in ("INSERT", "UPDATE", "DELETE")
            )
        )


def remembered(
    scope: Scope,
) -> Callable[
    [Callable[Concatenate[Connection, Arguments], Value]], Callable[Concatenate[Connection, Arguments], Value]
]:
    """The value is shared, and must not be changed."""

    def decorate(read: Callable[..., Value]) -> Any:
        def again(db: Any, *arguments: object, **named: object) -> Value:
            known, key = db.memo.known[scope], (read, *arguments, *named.items())
            if key not in known:
                if not db.memo.is_watching:
                    return read(db, *arguments, **named)
                if len(known) >= _ROOM[scope]:
                    known.clear()
                known[key] = read(db, *arguments, **named)
            return known[key]  # type: ignore[no-any-return]

        return again

    return decorate
