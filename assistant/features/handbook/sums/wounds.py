"""Sums on damage, injury and healing."""

from assistant.features.handbook.given import Given
from assistant.rules import healing, injury
from assistant.rules.character import Pool
from assistant.rules.encumbrance import is_wounded
from assistant.rules.strength import Damage
from assistant.rules.wounds import CRIPPLING_PARTS, Hit, Wound, least_crippling, struck

_HARMS = {
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "small_piercing": "pi-",
    "piercing": "pi",
    "large_piercing": "pi+",
    "huge_piercing": "pi++",
    "burning": "burn",
    "corrosion": "cor",
    "toxic": "tox",
}


def _hit(given: Given) -> Hit:
    harm = _HARMS.get(given.choices.get("harm", ""), "")
    armor = int(sum(given.numbers.get("dr", ()))) + given.stated("more", 0) * ("dr" in given.numbers)
    divisor = given.numbers.get("divisor", (1,))[0]
    if divisor <= 0 or armor < 0:
        raise LookupError(divisor, armor)
    place = struck(given.choices.get("location", "torso"), harm)
    return Hit(harm, place, (armor,), divisor, hp=given.stated("hp", 0))


def _multiplier(given: Given) -> dict[str, object]:
    place = {"place": given.choices["location"]} if "location" in given.choices else {}
    return {"harm": given.choices["harm"], "times": _hit(given).multiplier, **place}


def _injury(given: Given) -> dict[str, object]:
    if len(given.loose) > (0 if given.has("#damage") else 1) and not given.has("#dr"):
        return {}  # The stray number may be the DR.
    wound = Wound(given.amount("damage"), _hit(given))
    found = {"injury": wound.injury, "damage": wound.damage, "dr": wound.hit.dr, "through": wound.penetrating}
    return {**found, "times": wound.hit.multiplier, **({"uncapped": wound.multiplied} if wound.cripples else {})}


def _divided(given: Given) -> dict[str, object]:
    return {"armor": given.stated("dr"), "divisor": given.numbers["divisor"][0], "dr": _hit(given).dr}


def _crippling(given: Given) -> dict[str, object]:
    hp, place = given.amount("hp"), given.choices["location"]
    return {"hp": hp, "place": place, "least": least_crippling(hp, place)} if place in CRIPPLING_PARTS else {}


def _major_wound(given: Given) -> dict[str, object]:
    hp = given.amount("hp")
    least = next(each for each in range(hp // 2, hp + 1) if injury.is_major(Wound(each), hp))
    if lost := given.stated("damage", 0) or given.stated("lost", 0):
        return {"hp": hp, "least": least, "verdict": "yes" if lost >= least else "no"}
    return {"hp": hp, "least": least}


def _knockdown(given: Given) -> dict[str, object]:
    place = given.choices["location"]
    return {"place": place, "penalty": injury.MAJOR_WOUND_MODIFIERS.get(place, 0)}


def _shock(given: Given) -> dict[str, object]:
    stated = sorted(int(each) for name in ("hp", "lost", "damage") for each in given.numbers.get(name, ()))
    hp = stated[-1] if len(stated) > 1 else 0
    if "lost" in given.numbers or "damage" in given.numbers or not stated:
        lost = given.amount("lost", "damage")
    elif hp:
        lost = stated[0]
    else:
        return {}
    return {"lost": lost, "penalty": -injury.shock(lost, hp)}


def _pool(given: Given) -> Pool:
    numbers = [int(each) for name in ("hp", "modifier", "left") for each in given.numbers.get(name, ())]
    numbers += map(int, given.loose)
    full = max(numbers, default=0)
    if full <= 0:
        raise LookupError("hp")
    return Pool([full, *(each for each in numbers if each <= 0)][-1], full)


def _consciousness(given: Given) -> dict[str, object]:
    hp = _pool(given)
    return {"left": hp.left, "hp": hp.full, "penalty": injury.consciousness_modifier(hp)} if hp.left <= 0 else {}


def _death(given: Given) -> dict[str, object]:
    hp = given.amount() if given.amended else _pool(given).full
    return {"hp": hp, "first": -hp, "next": -2 * hp, "certain": -injury.CERTAIN_DEATH * hp}


def _reeling(given: Given) -> dict[str, object]:
    hp = given.amount("hp")
    return {"hp": hp, "left": next(left for left in range(hp // 3, -1, -1) if is_wounded(left, hp))}


def _first_aid(given: Given) -> dict[str, object]:
    tl = int(given.main("tl"))
    return {"tl": tl, "dice": Damage(1, healing.first_aid_adds(tl))}


def _large_body(given: Given) -> dict[str, object]:
    return {"hp": given.amount("hp"), "times": healing.healing_factor(given.amount("hp"))}


SUMS = {
    "damage.basics": _injury,
    "damage.types": _multiplier,
    "damage.divisor": _divided,
    "hit_location.crippling": _crippling,
    "major_wound.basics": _major_wound,
    "major_wound.knockdown": _knockdown,
    "shock.basics": _shock,
    "injury.consciousness": _consciousness,
    "injury.death": _death,
    "injury.certain_death": _death,
    "injury.reeling": _reeling,
    "healing.basics": _first_aid,
    "healing.large": _large_body,
}
