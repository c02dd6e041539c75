"""Drops bookkeeping that has served its purpose. What a table remembers is never pruned."""

from sqlite3 import Connection

from assistant.rules.limits import CODE_SECONDS, HANDLED_DAYS, OUTBOX_DAYS, POST_DAYS

_DAY = 24 * 3600
_BATCH = 500


def prune(db: Connection, now: float) -> bool:
    """Does a bounded amount of work, so that no message waits long for it. False while there is more to do."""
    db.execute("DELETE FROM codes WHERE expires_at < ?", (now,))
    db.execute("DELETE FROM wrong_guesses WHERE at < ?", (now - CODE_SECONDS,))
    most = 0
    for table, days in (("handled", HANDLED_DAYS), ("outbox", OUTBOX_DAYS), ("posts", POST_DAYS)):
        # Ids grow with time, so the oldest rows are found without an index on it.
        oldest = f"SELECT id, at FROM {table} ORDER BY id LIMIT {_BATCH}"
        statement = f"DELETE FROM {table} WHERE id IN (SELECT id FROM ({oldest}) WHERE at < ?)"
        most = max(most, db.execute(statement, (now - days * _DAY,)).rowcount)
    return most < _BATCH
