"""Drops bookkeeping that has served its purpose. What a chat's table remembers is never pruned."""

from sqlite3 import Connection

from assistant.limits import CODE_SECONDS, EVENT_DAYS, HANDLED_DAYS, OUTBOX_DAYS, POST_DAYS

_DAY = 24 * 3600
_BATCH = 500
# Ids grow with time, so the oldest rows are found without an index on it.
_OLDEST = f"SELECT * FROM {{}} ORDER BY id LIMIT {_BATCH}"
_KEPT = (
    ("handled", HANDLED_DAYS, "1"),
    ("outbox", OUTBOX_DAYS, "1"),
    ("events", EVENT_DAYS, "1"),
    ("posts", POST_DAYS, "NOT EXISTS (SELECT 1 FROM questions WHERE id = old.question_id)"),
)
# An inline roll is a chat of one message, whose table goes when that message's id does.
_INLINE_TABLES = f"""
DELETE FROM tables WHERE NOT linked AND id IN (
    SELECT table_id FROM ({_OLDEST.format("handled")}) AS old JOIN chats ON chats.id = old.chat_id
    WHERE old.at < ?1 AND chat GLOB 'inline:*'
    AND NOT EXISTS (SELECT 1 FROM handled WHERE chat_id = chats.id AND at >= ?1)
)"""


def prune(db: Connection, now: float) -> bool:
    """Does a bounded amount of work, so that no message waits long for it. False while there is more to do."""
    db.execute("DELETE FROM codes WHERE expires_at < ?", (now,))
    db.execute("DELETE FROM loans WHERE until < ?", (now,))
    db.execute("DELETE FROM wrong_guesses WHERE at < ?", (now - CODE_SECONDS,))
    db.execute(_INLINE_TABLES, (now - HANDLED_DAYS * _DAY,))
    # A question can be answered at any later time, so its message goes back to the end of the line.
    moved = db.execute(
        "REPLACE INTO posts SELECT NULL, network, kind, address, message, roll_id, question_id, ?, undo_step, thread "
        f"FROM ({_OLDEST.format('posts')}) WHERE at < ? AND question_id IN (SELECT id FROM questions)",
        (now, now - POST_DAYS * _DAY),
    ).rowcount
    most = 0
    for table, days, condition in _KEPT:
        spent = f"SELECT id FROM ({_OLDEST.format(table)}) AS old WHERE at < ? AND {condition}"
        statement = f"DELETE FROM {table} WHERE id IN ({spent})"
        most = max(most, db.execute(statement, (now - days * _DAY,)).rowcount)
    return moved + most < _BATCH
