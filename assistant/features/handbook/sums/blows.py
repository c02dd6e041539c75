"""Sums on attacks and defenses."""

from collections.abc import Iterable

from assistant.features.handbook.given import Given
from assistant.features.handbook.sums.body import basic_speed, load_level
from assistant.rules import attacks, defenses
from assistant.rules.character import value_of
from assistant.rules.encumbrance import halved, is_wounded
from assistant.rules.ranges import scale_step
from assistant.rules.skills import defense_from
from assistant.rules.success import judge


def added_up(base: int, modifiers: Iterable[int]) -> dict[str, object]:
    counted = [each for each in modifiers if each]
    steps = {"steps": " ".join([str(base), *(f"{each:+}" for each in counted)])} if counted else {}
    return {"level": base + sum(counted), **steps}


def _earlier_parries(given: Given) -> int:
    return 3 if given.has("fourth") else 2 if given.has("third") else int(given.has("second", "further"))


def defense_modifiers(given: Given, kind: str) -> dict[str, int]:
    """Those that the question supposes, by rule."""
    fences = given.has("fencing")
    return {
        "retreat": defenses.retreat_bonus(kind, is_fencing=fences or given.has("martial_art")) * given.has("retreat"),
        "all_out_defense": defenses.ALL_OUT_DEFENSE * given.has("all_out_defense"),
        "further_parry": defenses.further_parry(_earlier_parries(given) * (kind == "parry"), fences),
        "stunned": defenses.STUNNED * given.has("stunned"),
        "posture": defenses.POSTURE_IN_DEFENSE.get(given.choices.get("posture", ""), 0),
    }


def _defense(given: Given) -> dict[str, object]:
    kind = given.choices["defense"]
    if kind in given.numbers and not (kind == "dodge" and given.has("#dx") and given.has("#ht")):
        base = given.amount(kind)
    elif kind == "dodge":
        base = int(value_of("dodge", {"basic_speed": basic_speed(given)}) or 0)
    else:
        base = defense_from(given.amount("skill"))
    if kind == "dodge":
        load = load_level(given) or 0
        base -= 0 if ("encumbrance", -load) in given.beside else load
        is_low = given.has("#left") and given.has("#hp") and is_wounded(given.stated("left"), given.stated("hp"))
        base = halved(base) if is_low or given.has("one_third") else base
    supposed = defense_modifiers(given, kind)
    supposed["parry"] = supposed.pop("further_parry")
    supposed[given.choices.get("posture", "posture")] = supposed.pop("posture")
    implied = {"reflexes": int(given.has("reflexes")), "db": given.stated("db", 0), **supposed}
    return {"defense": kind, **added_up(base, given.modifiers(implied))}


def _retreat(given: Given) -> dict[str, object]:
    kind = given.choices.get("defense") or ("parry" if given.has("fencing", "martial_art") else "")
    return {"defense": kind, "bonus": defense_modifiers(given, kind)["retreat"]} if kind else {}


def _further_parry(given: Given) -> dict[str, object]:
    earlier = _earlier_parries(given) or 1
    return {"nth": earlier + 1, "penalty": defenses.further_parry(earlier, given.has("fencing"))}


def _attack(given: Given) -> dict[str, object]:
    is_ranged = given.has("ranged")
    place, posture = given.choices.get("location", "torso"), given.choices.get("posture", "posture")
    is_determined = given.has("all_out_attack") and not given.has("strong", "double")
    accuracy = given.stated("accuracy", 0)
    implied = {
        place: attacks.TO_HIT[place],
        "all_out_attack": attacks.determined(is_ranged) * is_determined,
        "move_and_attack": attacks.moving(is_ranged) * given.has("move_and_attack"),
        "rapid_strike": attacks.RAPID_STRIKE * given.has("rapid_strike"),
        posture: 0 if is_ranged else attacks.POSTURE_IN_MELEE.get(posture, 0),
        "distance" if given.has("distance") else "metres": -scale_step(given.stated("metres", 0)) * is_ranged,
        "aim": accuracy and attacks.aim_bonus(accuracy, given.stated("turns", 1)),
    }
    skill, modifiers = given.amount("skill"), given.modifiers(implied)
    if given.has("move_and_attack") and not is_ranged and skill + sum(modifiers) > attacks.MOVING_CAP:
        return {"level": attacks.MOVING_CAP}
    return added_up(skill, modifiers)


def _location(given: Given) -> dict[str, object]:
    return {"place": given.choices["location"], "penalty": attacks.TO_HIT[given.choices["location"]]}


def _posture_in_attack(given: Given) -> dict[str, object]:
    return {"posture": given.choices["posture"], "penalty": attacks.POSTURE_IN_MELEE[given.choices["posture"]]}


def _posture_in_defense(given: Given) -> dict[str, object]:
    return {"posture": given.choices["posture"], "penalty": defenses.POSTURE_IN_DEFENSE[given.choices["posture"]]}


def _aim(given: Given) -> dict[str, object]:
    turns, accuracy = given.amount("turns"), given.stated("accuracy", 0)
    return {"turns": turns, "bonus" if accuracy else "extra": attacks.aim_bonus(accuracy, turns)}


def _evaluate(given: Given) -> dict[str, object]:
    return {"turns": given.amount("turns"), "bonus": min(given.amount("turns"), attacks.MOST_EVALUATION)}


def _strong(given: Given) -> dict[str, object]:
    return {"dice": given.stated("dice"), "bonus": attacks.strong(given.stated("dice"))}


def _deceptive(given: Given) -> dict[str, object]:
    numbers = [int(each) for each in (*given.loose, *given.numbers.get("modifier", ()))]
    spent = [abs(each) for each in numbers if each < attacks.LEAST_DECEPTIVE_SKILL]
    steps = (spent[-1] if spent else given.amount("skill") - attacks.LEAST_DECEPTIVE_SKILL) // attacks.DECEPTIVE_STEP
    if steps <= 0:
        return {}
    return {"spent" if spent else "most": -steps * attacks.DECEPTIVE_STEP, "penalty": -steps}


def _burst(given: Given) -> dict[str, object]:
    return {"shots": given.amount("shots"), "bonus": attacks.burst_bonus(given.amount("shots"))}


def _margin(given: Given) -> int:
    if "skill" in given.numbers and "rolled" in given.numbers:
        roll = judge(given.stated("skill"), given.stated("rolled"))
        return roll.score
    return int(given.main("made_by", "margin"))


def _roll_made_by(margin: int) -> tuple[int, int]:
    """An effective skill and an ordinary total that succeed by this much."""
    if margin < 0:
        raise LookupError(margin)
    return 10 + margin, 10


def _hits(given: Given) -> dict[str, object]:
    margin, recoil = _margin(given), given.stated("recoil")
    hits = attacks.hits(judge(*_roll_made_by(margin)), given.stated("shots", margin + 1), recoil)
    return {"hits": hits, "margin": margin, "recoil": recoil}


def _dodged(given: Given) -> dict[str, object]:
    margin = _margin(given)
    hits = given.stated("shots", margin + 1)
    left = defenses.hits_left(judge(*_roll_made_by(margin)), "dodge", hits)
    return {"avoided": hits - left, **({"left": left} if "shots" in given.numbers else {})}


def _range(given: Given) -> dict[str, object]:
    metres = abs(given.main("metres")) + given.stated("pace", 0)
    size = {"net": given.stated("sm") - scale_step(metres)} if "sm" in given.numbers else {}
    return {"metres": metres, "penalty": -scale_step(metres), **size}


def _size(given: Given) -> dict[str, object]:
    if "sm" in given.numbers:
        return {"bonus": given.stated("sm")}
    return {"bonus": scale_step(given.amount("metres"))}


SUMS = {
    "derived.defense": _defense,
    "defense.retreat": _retreat,
    "parry.further": _further_parry,
    "attack.value": _attack,
    "hit_location.basics": _location,
    "posture.attack": _posture_in_attack,
    "posture.defense": _posture_in_defense,
    "shooting.aim": _aim,
    "maneuvers.evaluate": _evaluate,
    "all_out_attack.strong": _strong,
    "maneuvers.deceptive": _deceptive,
    "shooting.burst": _burst,
    "shooting.hits": _hits,
    "shooting.dodge": _dodged,
    "range.basics": _range,
    "range.size": _size,
}
