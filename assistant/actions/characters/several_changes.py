"""More than one change in a message: the same for the whole party, or a few in a row."""

from msgspec.structs import replace

from assistant.actions.characters.finding import require_party
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_intents import ChangePool, ForParty, Recover, Rest, Together
from assistant.model.character_results import PoolsChanged
from assistant.model.intent import Intent
from assistant.model.result import Result
from assistant.table import characters
from assistant.table.store import all_or_nothing


@perform.register
def _for_party(intent: ForParty, scene: Scene) -> Result:
    scene.require_gm()
    sheets = [member.sheet for member in characters.party(scene.db, scene.table_id)]
    require_party(len(sheets))
    if _is_about_fatigue(intent.change):
        # In a mixed party "PF" is fatigue, and does not wound those who have none.
        sheets = [sheet for sheet in sheets if sheet.system == "gurps"] or sheets
    results = [_outcome(replace(intent.change, who=sheet.name), scene) for sheet in sheets]
    # The length of a rest is said once, at the end.
    told = [replace(each, rest_seconds=None) if isinstance(each, PoolsChanged) else each for each in results[:-1]]
    return _in_one_answer([*told, results[-1]], scene)


@perform.register
def _together(intent: Together, scene: Scene) -> Result:
    results: list[Result] = []
    with all_or_nothing(scene.db):
        for change in intent.changes:
            result = _outcome(change, scene)
            if result.intent in ("refused", "clarify"):
                scene.extras = scene.whispers = ()
                raise Refusal(result)
            results += (result, *scene.extras)
            scene.extras = ()
    return _in_one_answer(results, scene)


def _is_about_fatigue(change: ChangePool | Rest | Recover) -> bool:
    return isinstance(change, Rest) or change.pool in ("fp", "ambiguous")


def _outcome(change: Intent, scene: Scene) -> Result:
    try:
        return perform(change, scene)
    except Refusal as refusal:
        return refusal.result


def _in_one_answer(results: list[Result], scene: Scene) -> Result:
    for result in results[1:]:
        scene.also(result)
    return results[0]
