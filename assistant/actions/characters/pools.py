"""Fatigue, hit points, rest and load."""

from msgspec.structs import replace

from assistant.actions.characters.finding import changeable_character, is_concealed
from assistant.actions.characters.saving import save
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_intents import Carry, ChangePool, Recover, Rest
from assistant.model.character_results import Declined, Lacking, LoadChanged, PoolsChanged
from assistant.model.result import Result
from assistant.model.scene_state import Character
from assistant.model.sheet import Sheet
from assistant.rules.character import (
    REST_SECONDS_PER_FP,
    Threshold,
    injury_from_fatigue,
    survival_rolls,
    thresholds_crossed,
    value_of,
)


@perform.register
def _change_pool(intent: ChangePool, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    sheet = character.sheet
    if intent.pool == "fp" or (intent.pool == "ambiguous" and sheet.system == "gurps"):
        _require_fatigue(sheet)
        return replace(change_pools(character, intent.change, 0, scene), about="fp")
    if sheet.state.hp is None:
        return Lacking("no_hp", sheet.name)
    return replace(change_pools(character, 0, intent.change, scene), about="hp")


@perform.register
def _rest(intent: Rest, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    _require_fatigue(character.sheet)
    if intent.seconds < 0:
        return Declined("negative")
    rested = change_pools(character, int(intent.seconds // REST_SECONDS_PER_FP), 0, scene)
    return replace(rested, about="fp", rest_seconds=intent.seconds)


@perform.register
def _recover(intent: Recover, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    sheet = character.sheet
    pool = intent.pool if intent.pool != "ambiguous" else "fp" if sheet.system == "gurps" else "hp"
    if pool == "fp":
        _require_fatigue(sheet)
    elif sheet.state.hp is None and (pool or sheet.state.fp is None):
        return Lacking("no_hp", sheet.name)
    recovered = change_pools(
        character, 0 if pool == "hp" else sheet.fp_lost, 0 if pool == "fp" else sheet.hp_lost, scene
    )
    unchanged = not (recovered.fp_change or recovered.hp_change)
    return replace(recovered, about=pool or ("hp" if sheet.state.hp else "fp")) if unchanged else recovered


@perform.register
def _carry(intent: Carry, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    if intent.kg < 0 and not intent.relative:
        return Declined("negative")
    load = max(0.0, round(character.sheet.load + intent.kg if intent.relative else intent.kg, 3))
    sheet = replace(character.sheet, load=load)
    save(scene, (character, replace(character, sheet=sheet)))
    scene.share()
    encumbers = sheet.system == "gurps" and bool(value_of("basic_lift", sheet.attributes))
    return LoadChanged(sheet.name, None if is_concealed(character, scene) else sheet.state, encumbers)


def change_pools(character: Character, fp_change: int, hp_change: int, scene: Scene) -> PoolsChanged:
    """Changes are negative for a loss. Nothing recovers past its maximum."""
    old = character.sheet
    before = old.state
    injury = injury_from_fatigue(before.fp.left, -fp_change) if before.fp and before.hp else 0
    new = replace(old, fp_lost=max(0, old.fp_lost - fp_change), hp_lost=max(0, old.hp_lost - hp_change + injury))
    after = new.state
    save(scene, (character, replace(character, sheet=new)))
    scene.share()
    changes = old.fp_lost - new.fp_lost, old.hp_lost - new.hp_lost
    changed = PoolsChanged(new.name, *changes, after, _crossed(old, new), _survivals(old, new), d20=after.d20)
    if not is_concealed(character, scene):
        return changed
    # Even a threshold would tell the players how much the NPC can take.
    if changed.thresholds and not scene.incoming.anonymous:
        scene.whisper(changed)
    return PoolsChanged(new.name, fp_change, hp_change, None, d20=after.d20)


def _crossed(old: Sheet, new: Sheet) -> tuple[Threshold, ...]:
    crossed = thresholds_crossed(old.state, new.state)
    if new.system == "gurps":
        return crossed
    return ("down",) if "consciousness" in crossed else ()


def _survivals(old: Sheet, new: Sheet) -> int:
    before, after = old.state.hp, new.state.hp
    return survival_rolls(before, after) if before and after else 0


def _require_fatigue(sheet: Sheet) -> None:
    if sheet.system == "d20":
        raise Refusal(Declined("no_fatigue", sheet.name))
    if sheet.state.fp is None:
        raise Refusal(Lacking("no_fp", sheet.name))
