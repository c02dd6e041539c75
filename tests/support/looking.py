"""Looks at what is on disk, and does what several tests need done first."""

import sqlite3
import subprocess
from contextlib import closing

from assistant import DATABASE_NAME


def connect(table):
    return closing(sqlite3.connect(table.data_dir / DATABASE_NAME, isolation_level=None))


def rows(table, query):
    with connect(table) as db:
        return db.execute(query).fetchall()


def bytes_on_disk(table):
    """Read by another process: closing the file here would drop the locks that this one holds on it."""
    return subprocess.run(["cat", *table.data_dir.iterdir()], capture_output=True, check=True).stdout


def all_that_is_read(replies):
    """Texts, buttons and attachments."""
    parts = [reply.text for reply in replies]
    parts += [f"{button.label} {button.text}" for reply in replies for button in reply.buttons]
    parts += [file.data.decode("utf-8", "replace") for reply in replies for file in reply.files]
    return "\n".join(parts)


def link(host, guest):
    linked = guest(f"!collega {host('/collega', admin=True).facts['code']}", admin=True)
    assert linked.intent == "link", linked
    return linked


def history(player, **fields):
    return player("/storico 30", **fields).facts["rolls"]
