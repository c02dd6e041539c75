"""Making one table of two, and two of one."""

from assistant.storage import cards, characters, chats, codes, merging, rolls
from assistant.storage.database import Database
from assistant.storage.rolls import PUBLIC

_PRESENT_AT = "(SELECT person_id FROM presences JOIN chats ON id = chat_id WHERE table_id = {})"
_IS_THE_GMS_GROUP = (
    "SELECT 1 FROM chats JOIN tables ON tables.id = table_id "
    "JOIN presences ON chat_id = chats.id AND person_id = gm_id "
    "WHERE chats.id = ? AND NOT guest AND private_to IS NULL"
)


def link(db: Database, inviting: int, invited: int) -> tuple[int, list[tuple[str, str]]]:
    """Joins two tables so that nobody gains a role. Returns the one that remains, and the sheets that were renamed."""
    are_groups = [chats.has_a_group(db, table) for table in (inviting, invited)]
    # A private chat is always the guest of a group, and its person is no GM there for having been one at home.
    kept, absorbed = (invited, inviting) if are_groups == [False, True] else (inviting, invited)
    if any(are_groups) and not all(are_groups):
        chats.set_gm(db, absorbed, None)
    db.execute("UPDATE chats SET guest = 1 WHERE table_id = ?", (absorbed,))
    return kept, merge(db, kept, absorbed)


def merge(db: Database, kept: int, absorbed: int) -> list[tuple[str, str]]:
    """The kept table's GM and options win. Returns the old and new name of each sheet whose name was taken."""
    # Chats that were linked before hold copies of the same sheets.
    held = [(character.owner, character.sheet) for character in characters.every(db, kept, hidden=True)]
    for character in characters.every(db, absorbed, hidden=True):
        if (character.owner, character.sheet) in held:
            characters.delete(db, character.id)
    cards.copy_table(db, absorbed, kept)
    renamed = merging.merge_tables(db, kept, absorbed)
    for kind in ("chats", "members", "rolls", "questions"):
        db.execute(f"UPDATE OR IGNORE {kind} SET table_id = ? WHERE table_id = ?", (kept, absorbed))
    db.execute("UPDATE people SET picked_table = ? WHERE picked_table = ?", (kept, absorbed))
    db.execute(
        "UPDATE tables SET linked = 1, gm_id = ifnull(tables.gm_id, other.gm_id), "
        "house = iif(tables.house = '{}', other.house, tables.house) "
        "FROM (SELECT gm_id, house FROM tables WHERE id = ?2) AS other WHERE id = ?1",
        (kept, absorbed),
    )
    db.execute("DELETE FROM tables WHERE id = ?", (absorbed,))
    codes.withdraw(db, "link", absorbed)
    rolls.renumber(db, kept)
    return renamed


def part(db: Database, chat_id: int, old: int, *, with_npcs: bool) -> None:
    """The chat takes a copy of the sheets and the rolls made in it. The GM stays wherever they have played.

    The table's own group takes the NPCs along with its GM, and leaves none to chats that were only guests.
    """
    with_npcs = with_npcs or db.execute(_IS_THE_GMS_GROUP, (chat_id,)).fetchone() is not None
    copy = "INSERT INTO tables (gm_id, house) SELECT gm_id, house FROM tables WHERE id = ?"
    new = db.execute(copy, (old,)).lastrowid or 0
    ids = {"old": old, "new": new, "chat": chat_id, "public": PUBLIC}
    leaving, staying = _PRESENT_AT.format(":new"), _PRESENT_AT.format(":old")
    merging.copy_table(db, old, new, with_npcs)
    cards.copy_table(db, old, new)
    for statement in (
        "UPDATE chats SET table_id = :new, guest = 0 WHERE id = :chat",
        "INSERT INTO members SELECT :new, person_id, name, chat_id, network, user, anonymous FROM members "
        f"WHERE table_id = :old AND (chat_id = :chat OR person_id IN {leaving})",
        "UPDATE rolls SET table_id = :new WHERE table_id = :old AND iif(keeper = :public, chat_id = :chat, "
        f"keeper IN {leaving} AND (chat_id = :chat OR keeper NOT IN {staying}))",
        f"UPDATE luck SET table_id = :new WHERE table_id = :old AND person IN {leaving} AND person NOT IN {staying}",
        "UPDATE questions SET table_id = :new WHERE table_id = :old AND chat_id = :chat",
        f"UPDATE people SET picked_table = :new WHERE picked_table = :old AND id NOT IN {staying}",
        f"UPDATE tables SET gm_id = NULL WHERE id = :new AND gm_id NOT IN {leaving}",
        f"UPDATE tables SET gm_id = NULL WHERE id = :old AND gm_id NOT IN {staying}",
        "UPDATE tables SET linked = (SELECT count(*) > 1 FROM chats WHERE table_id = :old) WHERE id = :old",
    ):
        db.execute(statement, ids)
    if not db.execute("SELECT 1 FROM chats WHERE table_id = ? AND NOT guest AND NOT moved", (old,)).fetchone():
        db.execute("UPDATE chats SET guest = 0 WHERE table_id = ?", (old,))
        if with_npcs and db.execute("SELECT 1 FROM tables WHERE id = ? AND gm_id IS NULL", (old,)).fetchone():
            for kind in ("characters", "changes"):
                db.execute(f"DELETE FROM {kind} WHERE table_id = ? AND owner IS NULL", (old,))
    codes.withdraw(db, "link", old)


def move_chat(db: Database, network: str, old: str, new: str) -> None:
    """The old chat's row stays, so that its messages are still known if the network repeats them."""
    before = chats.find(db, network, old)
    if before is None:
        return
    db.execute(
        "INSERT OR IGNORE INTO chats (network, chat, table_id, title, last_lang) "
        "SELECT network, ?, table_id, title, last_lang FROM chats WHERE id = ?",
        (new, before.id),
    )
    after = chats.find(db, network, new)
    assert after is not None
    # A successor that already had the old chat's place, and then left its table, is not brought back.
    if db.execute("UPDATE chats SET moved = 1, gone = 1 WHERE id = ? AND NOT moved", (before.id,)).rowcount == 0:
        return
    if after.table_id != before.table_id:
        merge(db, before.table_id, after.table_id)
    ids = {"old": before.id, "new": after.id, "table": before.table_id}
    for statement in (
        "UPDATE chats SET lang = ifnull(lang, (SELECT lang FROM chats WHERE id = :old)), "
        "guest = (SELECT guest FROM chats WHERE id = :old) WHERE id = :new",
        "UPDATE OR REPLACE presences SET chat_id = :new WHERE chat_id = :old",
        "UPDATE members SET chat_id = :new WHERE table_id = :table AND chat_id = :old",
        "UPDATE rolls SET chat_id = :new WHERE table_id = :table AND chat_id = :old",
        "UPDATE questions SET chat_id = :new WHERE table_id = :table AND chat_id = :old",
        "UPDATE tables SET linked = 1 WHERE id = :table",
    ):
        db.execute(statement, ids)
