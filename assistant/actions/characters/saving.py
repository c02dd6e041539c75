"""Writes sheets so that the change can be undone."""

from assistant.actions.scene import Scene
from assistant.model.scene_state import Character
from assistant.table import changes, characters
from assistant.table.changes import Change, EarlierSheet


def save(scene: Scene, *edits: tuple[Character | None, Character | None]) -> None:
    """Each edit is a character before and after, with None for one that does not exist. They are undone together."""
    undoing = []
    for before, after in edits:
        if after:
            after = characters.save(scene.db, scene.table_id, after)
        elif before:
            characters.delete(scene.db, before.id)
        if (subject := before or after) and before != after:
            undoing.append(
                Change(EarlierSheet(subject.id, subject.rank, before.sheet if before else None), subject.owner)
            )
    changes.record(scene.db, scene.table_id, scene.person_id, undoing)
