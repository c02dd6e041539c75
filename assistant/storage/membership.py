"""People who leave a chat, and private chats that others enter."""

from assistant.storage import chats, linking, loans, outbox, people
from assistant.storage.database import Database

_IN_ITS_GROUPS = (
    "SELECT 1 FROM presences JOIN chats ON id = chat_id WHERE person_id = ? AND table_id = ? AND private_to IS NULL"
)


def groups_of(db: Database, network: str, user: str) -> list[str]:
    """The groups on that network by which the account's person reaches a table."""
    rows = db.execute(
        "SELECT chat FROM accounts JOIN presences USING (person_id) JOIN chats ON id = chat_id "
        "WHERE accounts.network = ?1 AND user = ?2 AND chats.network = ?1 AND private_to IS NULL AND NOT gone "
        "AND NOT EXISTS (SELECT 1 FROM accounts other WHERE other.person_id = accounts.person_id "
        "AND other.network = ?1 AND other.user != ?2)",
        (network, user),
    )
    return [chat for (chat,) in rows]


def leave(db: Database, network: str, chat: str, user: str) -> bool:
    """Ends what the person had by being in the chat, but for their characters. True if the table lost its GM."""
    left, person = chats.find(db, network, chat), people.of_account(db, network, user)
    if left is None or person is None:
        return False
    table = left.table_id
    db.execute("DELETE FROM presences WHERE person_id = ? AND chat_id = ?", (person, left.id))
    # Their next message seats them afresh.
    db.execute("UPDATE members SET chat_id = ? WHERE table_id = ? AND person_id = ?", (people.LEFT, table, person))
    if db.execute(_IN_ITS_GROUPS, (person, table)).fetchone():
        return False
    was_gm = db.execute("UPDATE tables SET gm_id = NULL WHERE id = ? AND gm_id = ?", (table, person)).rowcount
    for (private,) in db.execute(
        "SELECT id FROM chats WHERE table_id = ? AND private_to = ?", (table, person)
    ).fetchall():
        linking.part(db, private, table, with_npcs=False)
    db.execute("UPDATE people SET picked_table = NULL WHERE id = ? AND picked_table = ?", (person, table))
    loans.end_for(db, table, person)
    db.execute("DELETE FROM questions WHERE table_id = ?1 AND ?2 IN (person_id, asker_id)", (table, person))
    outbox.withdraw_secrets(db, person, {each.address for each in chats.at_table(db, table)})
    return bool(was_gm)


def open_up(db: Database, network: str, private: str, group: str) -> None:
    """The group takes over the private chat's own table. NPCs keep their maker as GM, since anyone could claim it."""
    before = chats.find(db, network, private)
    if before is None or chats.find(db, network, group) or len(chats.at_table(db, before.table_id)) > 1:
        return
    opened = db.execute(
        "INSERT INTO chats (network, chat, table_id, lang, last_lang) "
        "SELECT network, ?, table_id, lang, last_lang FROM chats WHERE id = ?",
        (group, before.id),
    ).lastrowid
    fresh = db.execute("INSERT INTO tables DEFAULT VALUES").lastrowid
    ids = {"old": before.id, "new": opened, "table": before.table_id, "fresh": fresh}
    for statement in (
        "UPDATE tables SET gm_id = (SELECT private_to FROM chats WHERE id = :old) WHERE id = :table AND gm_id IS NULL "
        "AND EXISTS (SELECT 1 FROM characters WHERE table_id = :table AND owner IS NULL)",
        "UPDATE people SET picked_table = :table WHERE id = (SELECT gm_id FROM tables WHERE id = :table)",
        "UPDATE chats SET table_id = :fresh WHERE id = :old",
        "UPDATE presences SET chat_id = :new WHERE chat_id = :old",
        "UPDATE members SET chat_id = :new WHERE table_id = :table",
        "UPDATE rolls SET chat_id = :new WHERE table_id = :table AND keeper = 0",
    ):
        db.execute(statement, ids)
