"""Why something is not allowed in a fight, and the questions that an attack may need."""

from collections.abc import Callable
from typing import Any

from assistant.features.combat.results import Objected, WhichOne
from assistant.model.messages import Button
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, pressable
from assistant.replies.fights import NO_DEFENSE
from assistant.replies.fitting import clipped_name
from assistant.replies.writer import Writer, joined, later

_RULINGS = NO_DEFENSE | {
    "is_dead": later("*{name}* is dead."),
    "is_unconscious": later("*{name}* is unconscious."),
    "is_stunned": later("*{name}* is stunned, and can only defend."),
    "two_maneuvers": later("All-Out Attack and Move and Attack are two maneuvers: choose one."),
    "melee_only": later("That option is for melee, and *{name}* is a ranged weapon."),
    "not_pointed": later("Only impaling, piercing and tight burning attacks can aim at the vitals or an eye."),
    "rate_of_fire": later("*{name}* cannot fire that many shots in a turn."),
    "out_of_range": later("That is beyond the range of *{name}*."),
    "too_deceptive": later("A Deceptive Attack must leave an effective skill of {limit} or more."),
    "tried": later("The second defense must be a different one."),
    "parry_missile": later("Arrows and bullets cannot be parried."),
    "parry_moving": later("There is no parry after a Move and Attack."),
    "unbalanced": later("An unbalanced weapon cannot parry after attacking."),
    "block_bullet": later("Bullets and beams cannot be blocked."),
    "blocked": later("*{name}* has already blocked since their last turn."),
    "retreat_ranged": later("A retreat helps only in melee."),
    "retreat_moving": later("There is no retreat after a Move and Attack."),
    "retreat_state": later("There is no retreat while stunned, kneeling or sitting."),
    "retreated": later("*{name}* has already retreated from another foe this turn."),
    "bandaged": later("*{name}* has already had First Aid for these wounds."),
}
_OBJECTIONS = _RULINGS | {
    "in_private": later("A fight's rolls are made in the group, where everyone can answer them."),
    "not_yours": later("Only their player or the GM can do that for *{name}*."),
    "cannot_shoot": later("*{name}* is no weapon to shoot with, and I find no other. Name the one that you mean."),
    "no_weapons": later("I find no weapon on the sheet of *{name}*. Add one like this: `sheet: Axe 12 2d+1 cut`"),
    "skill_too_low": later("No roll: effective skill must be at least 3, except for a defense."),
    "no_feint": later("A feint takes two GURPS sheets, with a weapon skill or DX."),
    "no_blow": later("No attack is waiting for that defense. For a plain roll: `roll Dodge`"),
    "no_hit": later("No hit is waiting for that damage. For a plain roll: `2d+1 damage`"),
    "was_avoided": later("The blow of *{name}* was avoided, so there is no damage. For a plain roll: `2d+1 damage`"),
    "has_missed": later("*{name}* missed, so there is no damage. For a plain roll: `2d+1 damage`"),
    "no_roll_due": later("No such roll is due. For a plain one: `roll HT`"),
    "no_such_defense": later("*{name}* has nothing to make that defense with."),
}
_QUESTIONS = {"which_attack": later("With which weapon?"), "which_foe": later("Against whom?")}


def _objected(result: Objected, writer: Writer, speaker: str) -> Explanation:
    reason = writer.say(_OBJECTIONS[result.cause], name=clipped_name(result.name), limit=result.limit)
    way_out = (
        writer.say("_To overrule this, the GM sends the same request and adds “allowed”._")
        if result.cause in _RULINGS
        else []
    )
    unarmed = writer.term("with a punch")
    punch = Button(writer.term("👊 With bare hands"), writer.command(f"attack {unarmed}"))
    return Explanation([Span("🚫 "), *joined([reason, way_out], " ")], (punch,) * (result.cause == "no_weapons"))


def _which(result: WhichOne, writer: Writer, speaker: str) -> Explanation:
    question = writer.say(_QUESTIONS[result.cause])
    return Explanation([Span("🤔 "), *question], pressable(Button(each, each) for each in result.choices))


REPLIES: dict[type, Callable[[Any, Writer, str], Explanation]] = {Objected: _objected, WhichOne: _which}
