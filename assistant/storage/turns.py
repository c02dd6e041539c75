"""The turn order of a table, while one runs."""

from sqlite3 import Connection

from msgspec import json

from assistant.model.table_state import Turns
from assistant.storage.memo import remembered


@remembered("message")
def current(db: Connection, table: int) -> Turns | None:
    row = db.execute("SELECT state FROM turn_orders WHERE table_id = ?", (table,)).fetchone()
    return json.decode(row[0], type=Turns) if row else None


def put(db: Connection, table: int, turns: Turns | None) -> None:
    if turns is None:
        db.execute("DELETE FROM turn_orders WHERE table_id = ?", (table,))
    else:
        db.execute(
            "INSERT INTO turn_orders VALUES (?, ?) ON CONFLICT DO UPDATE SET state = ?2", (table, json.encode(turns))
        )
