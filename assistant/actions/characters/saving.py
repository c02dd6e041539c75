"""Writes sheets, and notes any change so that it can be undone."""

from assistant.actions.scene import Scene
from assistant.model.names import fold
from assistant.model.scene_state import Character
from assistant.table import changes, characters
from assistant.table.changes import Change, EarlierSheet, Step


def save(scene: Scene, *edits: tuple[Character | None, Character | None]) -> None:
    """Each edit is a character before and after, with None for one that does not exist."""
    undoing = []
    for before, after in edits:
        if after:
            after = characters.save(scene.db, scene.table_id, after)
        elif before:
            characters.delete(scene.db, before.id)
        if (subject := before or after) and before != after:
            earlier = EarlierSheet(subject.id, subject.rank, before.sheet if before else None)
            undoing.append(Change(earlier, subject.owner, "" if after else fold(subject.sheet.name)))
    keep_for_undo(scene, *undoing)


def keep_for_undo(scene: Scene, *undoing: Change) -> None:
    scene.undo_step = scene.undo_step or changes.next_step(scene.db, scene.table_id)
    changes.record(scene.db, scene.table_id, Step(scene.undo_step, scene.person_id, scene.now), undoing)
