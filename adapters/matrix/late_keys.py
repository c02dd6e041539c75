"""Encrypted messages whose room key has not come yet. They outlast a restart, still encrypted."""

import time

import msgspec

from adapters.matrix.client import Json
from adapters.matrix.notes import Notes

GRACE_SECONDS = 10
KEPT_SECONDS = 3600
KEPT_MESSAGES = 100
NOTE = "unreadable"


class Parked(msgspec.Struct):
    room_id: str
    event: Json
    since: float
    reported: bool = False


class LateKeys:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self.parked = msgspec.json.decode(notes[NOTE] or "[]", type=list[Parked])

    def park(self, room_id: str, event: Json) -> None:
        if all(message.event["event_id"] != event["event_id"] for message in self.parked):
            # One notice serves all that a person sends while their messages stay unreadable.
            told = any(other.reported and _origin(other) == (room_id, event["sender"]) for other in self.parked)
            self._keep([*self.parked, Parked(room_id, event, time.time(), told)][-KEPT_MESSAGES:])

    def release(self, done: Parked) -> None:
        self._keep([message for message in self.parked if message.event is not done.event])

    def overdue_room(self) -> str | None:
        """A room that has waited long enough to be told."""
        deadline = time.time() - GRACE_SECONDS
        return next((late.room_id for late in self.parked if not late.reported and late.since < deadline), None)

    def mark_reported(self, room_id: str) -> None:
        for message in self.parked:
            message.reported |= message.room_id == room_id
        self._keep(self.parked)

    def drop_expired(self) -> None:
        self._keep([message for message in self.parked if message.since > time.time() - KEPT_SECONDS])

    def _keep(self, parked: list[Parked]) -> None:
        self._notes[NOTE] = msgspec.json.encode(parked).decode()
        self.parked = parked


def _origin(message: Parked) -> tuple[str, str]:
    return message.room_id, message.event["sender"]
