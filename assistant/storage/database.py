"""A connection that can decode the requests stored in it."""

import sqlite3
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import TypeVar

from msgspec import convert, json

from assistant.model.requests import Challenge, Party, PartyRoll, Several

Stored = TypeVar("Stored")


class Database(sqlite3.Connection):
    def knows(self, requests: Iterable[type]) -> None:
        """Requests are stored under their class names, and only the catalog knows the classes."""
        self._playable = reduce(or_, {*requests, Several, Party, PartyRoll, Challenge})

    def decoded(self, stored: str, kind: type[Stored]) -> Stored:
        return json.decode(stored, type=kind, dec_hook=self._request)

    def _request(self, _: type, fields: object) -> object:
        return convert(fields, self._playable, dec_hook=self._request)
