"""Fills in an attack or a feint: its level, maneuver, damage, number of blows, range and deception."""

import re
from typing import Any

from msgspec.structs import replace

from assistant.features.combat.reading.sides import (
    affirmed,
    number_after,
    number_before,
    read_terms,
)
from assistant.features.combat.reading.weapons import Arm, bonus_to_hit
from assistant.features.combat.values import Attack, Feint
from assistant.language.arms import only_adds
from assistant.language.frames import Subject
from assistant.language.phrase import EDGE, LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import is_usual, whole_number
from assistant.language.slots.modifiers import edge_of
from assistant.language.slots.places import Place
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import Intent, OverLimit
from assistant.model.sheet import Sheet
from assistant.play.levels import weapons_called
from assistant.rules import attacks
from assistant.rules.skills import RANGED_SKILLS

_MOST_BLOWS = 4
_SERIES = re.compile(r"[+-]\d{1,2}(?: ?/ ?[+-]\d{1,2})+")


def after_aiming(phrase: Phrase) -> list[Token]:
    """In "miro alla testa e tiro" the roll verb is the shot."""
    aims = phrase.marked("maneuver:aim")
    return [
        each
        for each in (phrase.of("ROLL") if aims else ())
        if each.at > aims[0].at
        and is_firm(each)
        and phrase.before(each).type == "AND"
        and (phrase.after(each).type in ("EDGE", "COMMA", "STOP") or phrase.after(each).value == "with")
    ]


def feint_of(phrase: Phrase, actor: Subject, foe: Subject, arm: Arm, used: list[Token]) -> Feint:
    terms = read_terms(phrase, [each for each in used if each.type != "MODIFIER"], {})
    return Feint(
        replace(terms, name=arm.name, key=arm.key, who=actor.who), foe.who, is_overruled=phrase.has("overruled")
    )


def attack_of(
    phrase: Phrase, actor: Subject, sheet: Sheet, foe: Subject, arm: Arm, place: Place | None, used: list[Token]
) -> Intent:
    used = list(used)
    said = [
        each
        for each in ("unarmed", "shot", "melee")
        if any(c.type != "MODIFIER" for c in phrase.marked(f"blow:{each}"))
    ]
    manner: Any = (
        (said[0] if len(said) == 1 or (said[0] == "unarmed" and not arm.chunk) else phrase.choice("blow"))
        if said
        else ""
    )
    manner = manner or "shot" * any(phrase.marks(each, "feat:throw") for each in after_aiming(phrase))
    fields: dict[str, Any] = {"foe": foe.who, "manner": manner, "is_overruled": phrase.has("overruled")}
    fields |= _damage(phrase, used, sheet) | _adds(phrase, used) | _count(phrase, used, sheet)
    if sheet.system == "gurps" and _maneuver(phrase)["all_out"] == "double" and fields.get("count") == 2:
        del fields["count"]  # The two blows are the maneuver's own.
    if max(fields.get("count", 1), len(fields.get("bonuses", ()))) > ROLLS_PER_MESSAGE:
        return OverLimit("rolls")
    level = _level(phrase, arm, sheet, used)
    if sheet.system == "d20":
        armor_class = next((each for each in phrase.of("NUMBER") if label_of(each) == "TARGET"), None)
        fields["nth"] = int(phrase.choice("nth_attack") or 1) - 1
        fields |= {"edge": edge_of(phrase), "armor_class": armor_class and whole_number(phrase, armor_class)}
        terms = read_terms(phrase, [*used, *filter(None, [armor_class])], {})
    else:
        fields |= _maneuver(phrase) | _shot(phrase, used) | {"deceptive": _deception(phrase, used)}
        fields["usage"] = next((each for each in ("thrust", "swing") if phrase.has(each)), "")
        fields |= {"location": place.location} if place else {}
        is_shot = manner == "shot" or arm.key in RANGED_SKILLS
        options = {
            "all_out": (phrase.marked("situation:all_out", "all_out", "determined"), attacks.determined(is_shot)),
            "moving": (phrase.marked("situation:move_and_attack"), attacks.moving(False)),
            "rapid_strike": (phrase.marked("rapid"), attacks.RAPID_STRIKE),
            "range": ([*phrase.measures("length"), *phrase.marked("range")], -1000),
            **({place.location: ([place.chunk], attacks.TO_HIT[place.location])} if place else {}),
        }
        terms = read_terms(phrase, used, options)
    return Attack(replace(terms, name=arm.name, key=arm.key, who=actor.who, level=level), **fields)


def _level(phrase: Phrase, arm: Arm, sheet: Sheet, used: list[Token]) -> int | None:
    """The number straight after the weapon: "Spada 14", "Stocco +6"."""
    number = phrase.after(arm.chunk, LINKS) if arm.chunk else EDGE
    if not arm.is_listed:
        number = bonus_to_hit(phrase, arm.chunk or EDGE) or _only_bonus(phrase)
        is_its_own = number is not EDGE
    elif sheet.system == "d20":
        weapons = weapons_called(sheet, arm.name, arm.key)
        own = [bonus for each in weapons for bonus in each.further]
        own += [each.level for each in weapons if each.level is not None and phrase.before(number) is arm.chunk]
        is_its_own = number.type == "MODIFIER" and number.value in own
    else:
        is_its_own = (
            number.type == "NUMBER"
            and is_usual(number)
            and number.label is arm.chunk
            and not phrase.marks(phrase.after(number), "shots")
        )
    if not is_its_own or number in used:
        return None
    used.append(number)
    return whole_number(phrase, number)


def _only_bonus(phrase: Phrase) -> Token:
    modifiers = phrase.of("MODIFIER")
    return modifiers[0] if len(modifiers) == 1 and modifiers[0].value > 0 else EDGE


def asks_for_damage(phrase: Phrase) -> bool:
    return bool(affirmed(phrase, "damage_word")) and (phrase.holds("THEN") or phrase.has("supposing", "along"))


def _damage(phrase: Phrase, used: list[Token], sheet: Sheet) -> dict[str, Any]:
    dice = [
        each for each in phrase.of("DICE") if each.word not in ("3d", "3d6", "d20", "1d20") or phrase.has("damage_word")
    ]
    used += phrase.of("DICE")
    extra = [each for each in dice if _goes_on_top(phrase, each)]
    dice, is_asked = [each for each in dice if each not in extra], asks_for_damage(phrase)
    added = [each.damage for each in sheet.weapons if only_adds(each)] if affirmed(phrase, "added_damage") else []
    harm = phrase.choice("harm_type") or ""
    return {
        "with_damage": is_asked or bool(dice),
        "damage": f"{phrase.quote(dice[-1])} {harm}".strip() if dice else "",
        "extra": phrase.quote(extra[-1]).lstrip("+ ") if extra else "".join(added[:1]),
    }


def _goes_on_top(phrase: Phrase, dice: Token) -> bool:
    return phrase.marks(phrase.after(dice, ("OF",)), "extra") or phrase.marks(
        phrase.before(dice, ("SIGN", "OPEN")), "added_damage"
    )


def _adds(phrase: Phrase, used: list[Token]) -> dict[str, Any]:
    """ "+2 ai danni" is no bonus to hit. A Strong attack has it anyway."""
    bonuses = [
        each for each in phrase.of("MODIFIER") if phrase.marks(phrase.after(each, ("PREP", "OF", "AT")), "damage_word")
    ]
    used += bonuses
    is_strong = bool(bonuses) and _maneuver(phrase)["all_out"] == "strong"
    return {
        "adds": sum(
            whole_number(phrase, each) for each in bonuses if not (is_strong and each.value == attacks.strong(1))
        )
    }


def _count(phrase: Phrase, used: list[Token], sheet: Sheet) -> dict[str, Any]:
    if sheet.system == "d20" and (series := _SERIES.search(phrase.text)):
        used += [each for each in phrase.chunks if series.start() <= each.start < series.end()]
        return {"bonuses": tuple(int(each) for each in series[0].split("/"))}
    if number := number_before(phrase, "attacks") or (sheet.system == "d20" and number_before(phrase, "shots")):
        used.append(number)
        return {"count": max(number.value, 1)}
    counts = [each for each in phrase.of("NUMBER") if sheet.system == "d20" and phrase.after(each) in used[:2]]
    if blows := [each for each in counts if phrase.after(each).type == "WORD" and 1 < each.value <= _MOST_BLOWS]:
        used.append(blows[0])
        return {"count": int(blows[0].value)}  # "due mazzate"
    times = [each for each in phrase.measures("times") if not phrase.has_in_clause(each, "past")]
    if times or phrase.has("twice"):
        return {"count": max(int(times[0].value[1]), 1) if times else 2}
    return {"count": 0} if phrase.has("all_attacks") and sheet.system == "d20" else {}


def _maneuver(phrase: Phrase) -> dict[str, Any]:
    alone = [
        each for each in affirmed(phrase, "all_out") if phrase.after(each, LINKS).type not in ("MODIFIER", "NUMBER")
    ]
    said = [*affirmed(phrase, "situation:all_out"), *alone]
    # In "who can't defend after his all-out" it was the foe's.
    is_own = any(not (phrase.has_in_clause(each, "unaware") and each.clause) for each in said)
    is_own = is_own and not any(
        each.clause and each.lead == "the" and phrase.before(each).type == "THEN" for each in said
    )
    is_all_out = is_own and not phrase.has("all_out_defense")
    is_twice = phrase.has("twice") or any(each.value[1] == 2 for each in phrase.measures("times"))
    kind = next((each for each in ("double", "strong") if phrase.has(each)), "double" if is_twice else "determined")
    return {
        "all_out": kind if is_all_out else "",
        "moving": bool(affirmed(phrase, "situation:move_and_attack")),
        "rapid": bool(affirmed(phrase, "rapid")),
        "unaware": phrase.has("unaware"),
    }


def _shot(phrase: Phrase, used: list[Token]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if lengths := phrase.measures("length"):
        found["metres"] = lengths[-1].value[1]
    elif distance := number_after(phrase, "range"):
        used.append(distance)
        found["metres"] = distance.value
    shots = number_before(phrase, "shots") or number_after(phrase, "burst")
    if shots and (shots not in used or phrase.marks(shots, "double")):
        used.append(shots)
        found |= (
            {}
            if phrase.has("rapid") or _maneuver(phrase)["all_out"] == "double"
            else {"shots": max(whole_number(phrase, shots), 1)}
        )
    return found


def _deception(phrase: Phrase, used: list[Token]) -> int:
    """What it takes off the skill. People give that, what it takes off the defense, or both."""
    if not affirmed(phrase, "deceptive"):
        return 0
    numbers = [each for each in phrase.of("MODIFIER") if each.value < 0]
    said = [
        each for each in numbers if not phrase.marks(phrase.after(each, ("PREP", "OF")), "circumstance", "condition")
    ]
    pairs = [(own, theirs) for own in said for theirs in said if own.value == attacks.DECEPTIVE_STEP * theirs.value]
    used += pairs[0] if pairs else said[:1]
    if pairs or not said:
        return -whole_number(phrase, pairs[0][0]) if pairs else attacks.DECEPTIVE_STEP
    is_theirs = said[0].value % attacks.DECEPTIVE_STEP or phrase.has_between(
        said[0].end, phrase.clause_range(said[0])[1], "defense", "defend"
    )
    return -whole_number(phrase, said[0]) * (attacks.DECEPTIVE_STEP if is_theirs else 1)
