"""A connection that can decode the requests stored in it, and remembers what it has read."""

import sqlite3
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from msgspec import convert, json

from assistant.model.requests import Challenge, Party, PartyRoll, Several
from assistant.storage.memo import Memo

Stored = TypeVar("Stored")


class Database(sqlite3.Connection):
    def __init__(self, path: Any, **settings: Any) -> None:
        super().__init__(path, **settings)
        self.memo = Memo()
        self._is_a_file = path != ":memory:"
        self.version_seen = None

    def catch_up(self) -> None:
        """Another process may have written, which fires no trigger here."""
        self.memo.known["message"].clear()
        if self._is_a_file and (version := self.execute("PRAGMA data_version").fetchone()) != self.version_seen:
            self.version_seen = version
            self.memo.forget()

    def begin(self) -> None:
        self.execute("BEGIN IMMEDIATE")
        if self._is_a_file:
            self.catch_up()

    def rollback(self) -> None:
        self.memo.forget()
        super().rollback()

    def deserialize(self, data: Any, /, *, name: str = "main") -> None:
        self.memo.give_up()  # Its triggers do not survive this.
        super().deserialize(data, name=name)

    def knows(self, requests: Iterable[type]) -> None:
        """Requests are stored under their class names, and only the catalog knows the classes."""
        self._playable = reduce(or_, {*requests, Several, Party, PartyRoll, Challenge})

    def decoded(self, stored: str, kind: type[Stored]) -> Stored:
        return json.decode(stored, type=kind, dec_hook=self._request)

    def _request(self, _: type, fields: object) -> object:
        return convert(fields, self._playable, dec_hook=self._request)
