"""Replies that wait to be delivered, in order for each address."""

from collections.abc import Container
from enum import IntEnum
from sqlite3 import Connection

from msgspec import Struct, msgpack, structs

from assistant.limits import REPLIES_IN_A_ROW
from assistant.model.messages import Address, Reply
from assistant.storage.posts import Subject


class Rank(IntEnum):
    STARTED = 0
    """Merged talk that a network may already have seen under its id."""
    REPLY = 1
    TALK = 2


class Parcel(Struct, frozen=True, omit_defaults=True):
    reply: Reply
    subject: Subject | None = None
    hint_to: Address | None = None
    """The chat to tell when this private reply cannot be delivered."""
    hint_name: str = ""
    copy: bool = False
    """It shows what happened in a linked chat, and is not worth sending long after."""
    hinted: bool = False
    """`hint_to` has been told that it is late."""


class Queued(Struct, frozen=True):
    id: int
    rank: int
    at: float
    parcel: Parcel


_AT_ADDRESS = "network = ? AND kind = ? AND address = ?"
_QUEUED = f"SELECT id, rank, at, parcel FROM outbox WHERE {_AT_ADDRESS}"


def put(db: Connection, parcel: Parcel, person_id: int, now: float, rank: Rank) -> None:
    to = structs.astuple(parcel.reply.to)
    turn = _round(db, parcel.reply.to, person_id) if rank == Rank.REPLY else 0
    db.execute(
        "INSERT INTO outbox (network, kind, address, rank, round, reply_id, person_id, at, parcel) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*to, rank, turn, parcel.reply.id, person_id, now, msgpack.encode(parcel)),
    )


def _round(db: Connection, to: Address, person_id: int) -> int:
    """Replies keep their order, until one person has so many waiting that they take turns with the others."""
    current, own, own_last = db.execute(
        "SELECT ifnull(min(round), 0), total(person_id = ?4), ifnull(max(round * (person_id = ?4)), 0) "
        "FROM outbox WHERE network = ?1 AND kind = ?2 AND address = ?3 AND rank = ?5",
        (*structs.astuple(to), person_id, Rank.REPLY),
    ).fetchone()
    return int(max(current, own_last + (own >= REPLIES_IN_A_ROW)))


def bytes_waiting(db: Connection, person_id: int) -> int:
    return int(db.execute("SELECT total(length(parcel)) FROM outbox WHERE person_id = ?", (person_id,)).fetchone()[0])


def count_attempt(db: Connection, reply: Reply, step: int) -> int:
    """Returns the new count."""
    statement = f"UPDATE outbox SET attempts = attempts + ? WHERE {_AT_ADDRESS} AND reply_id = ? RETURNING attempts"
    rows = db.execute(statement, (step, *structs.astuple(reply.to), reply.id)).fetchall()
    return rows[0][0] if rows else 0


def withdraw_secrets(db: Connection, person_id: int, chats: Container[Address]) -> None:
    """Drops what waits to be sent privately to a person from those chats."""
    rows = db.execute(
        "SELECT id, rank, at, parcel FROM outbox WHERE kind = 'user' "
        "AND (network, address) IN (SELECT network, user FROM accounts WHERE person_id = ?)",
        (person_id,),
    )
    remove(db, [queued for queued in [_queued(*row) for row in rows] if queued.parcel.hint_to in chats])


def waiting(db: Connection, network: str) -> list[Address]:
    rows = db.execute("SELECT DISTINCT kind, address FROM outbox WHERE network = ?", (network,))
    return [Address(network, kind, address) for kind, address in rows]


def first(db: Connection, to: Address, count: int = 1) -> list[Queued]:
    """A negative count takes them all."""
    rows = db.execute(f"{_QUEUED} ORDER BY rank, round, id LIMIT ?", (*structs.astuple(to), count))
    return [_queued(*row) for row in rows]


def take(db: Connection, reply: Reply) -> Queued | None:
    statement = f"{_QUEUED} AND reply_id = ? ORDER BY rank, round, id LIMIT 1"
    row = db.execute(statement, (*structs.astuple(reply.to), reply.id)).fetchone()
    if row is None:
        return None
    queued = _queued(*row)
    remove(db, [queued])
    return queued


def remove(db: Connection, entries: list[Queued]) -> None:
    db.executemany("DELETE FROM outbox WHERE id = ?", [(queued.id,) for queued in entries])


def rewrite(db: Connection, queued: Queued, parcel: Parcel, rank: int) -> None:
    """Keeps its place in the queue."""
    db.execute(
        "UPDATE outbox SET address = ?, rank = ?, reply_id = ?, parcel = ? WHERE id = ?",
        (parcel.reply.to.id, rank, parcel.reply.id, msgpack.encode(parcel), queued.id),
    )


def clear(db: Connection, to: Address) -> None:
    db.execute(f"DELETE FROM outbox WHERE {_AT_ADDRESS}", structs.astuple(to))


def _queued(row_id: int, rank: int, at: float, parcel: bytes) -> Queued:
    return Queued(row_id, rank, at, msgpack.decode(parcel, type=Parcel))
