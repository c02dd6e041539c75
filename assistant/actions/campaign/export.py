"""Gathers the log and the sheets for export."""

from itertools import accumulate

from assistant.actions import Scene, perform
from assistant.actions.campaign import recall
from assistant.model.campaign_intents import Export
from assistant.model.campaign_results import Entry, Exported
from assistant.model.result import Result
from assistant.rules.limits import EXPORTED_DICE, EXPORTED_ROLLS
from assistant.table import characters, rolls
from assistant.table.rolls import PUBLIC


@perform.register
def _export(intent: Export, scene: Scene) -> Result:
    entries, cut = _log(scene) if intent.what != "sheets" else (None, False)
    if intent.what == "log":
        return Exported(entries, None, cut)
    everyone = characters.every(scene.db, scene.table_id)
    npcs = tuple(character.sheet for character in everyone if character.owner is None)
    if npcs and (scene.is_gm or (scene.gm_id is None and scene.is_admin)) and not scene.incoming.anonymous:
        scene.whisper(Exported(None, npcs, npcs=True))
    return Exported(entries, tuple(character.sheet for character in everyone if character.owner is not None), cut)


def _log(scene: Scene) -> tuple[tuple[Entry, ...], bool]:
    """Public rolls alone, whoever asks: a file gets passed around."""
    found = rolls.latest(scene.db, scene.table_id, PUBLIC, EXPORTED_ROLLS + 1)
    count = sum(dice <= EXPORTED_DICE for dice in accumulate(len(roll.play.dice) for roll in found[:EXPORTED_ROLLS]))
    return tuple(recall.entry(roll) for roll in reversed(found[:count])), count < len(found)
