"""Sums on what a body can do: lift, carry, run, jump, climb, throw and fall."""

from typing import cast

from assistant.features.handbook.given import Given
from assistant.rules import climbing, encumbrance, hiking, jumping, lifting, throwing
from assistant.rules.character import REST_SECONDS_PER_FP, value_of
from assistant.rules.falling import fall, falling_speed
from assistant.rules.running import running_speed
from assistant.rules.skills import ENCUMBRANCE_FACTORS
from assistant.rules.strength import basic_lift, strength_damage
from assistant.rules.swimming import water_move
from assistant.rules.terms import JumpKind, LiftWay, Surface, Terrain

_LOADS = ("unladen", "light", "medium", "heavy", "extra_heavy")
_TERRAINS: dict[str, Terrain] = {"swamp": "very_bad", "forest": "bad", "gentle": "average", "plains": "good"}


def basic_speed(given: Given) -> float:
    if "dx" in given.numbers and "ht" in given.numbers:
        return value_of("basic_speed", {key: given.stated(key) for key in ("dx", "ht")}) or 0
    return given.main("speed", "move")


def _lift_of(given: Given) -> float:
    if "lift" in given.numbers:
        return given.amount("lift")
    return basic_lift(given.amount("st"))


def load_level(given: Given) -> int | None:
    if "kg" in given.numbers and given.has("#st", "#lift"):
        return encumbrance.encumbrance_level(given.numbers["kg"][0], _lift_of(given))
    if "load" in given.choices:
        return _LOADS.index(given.choices["load"])
    return level if 0 <= (level := given.stated("load_level", -1)) < len(_LOADS) else None


def _move(given: Given) -> int:
    return encumbrance.encumbered_move(given.amount("move", "speed"), load_level(given) or 0)


def _speed(given: Given) -> dict[str, object]:
    speed = basic_speed(given)
    return {"speed": speed, "move": int(speed), "dodge": value_of("dodge", {"basic_speed": speed})}


def _secondary(given: Given) -> dict[str, object]:
    source = "st" if given.has("hp") else "ht" if given.has("fatigue") else "iq"
    return {"source": source, "value": given.stated(source)}


def _basic_lift(given: Given) -> dict[str, object]:
    return {"st": given.amount("st"), "kg": basic_lift(given.amount("st"))}


def _lifted(given: Given) -> dict[str, object]:
    way, run_up = cast(LiftWay, given.choices["way"]), given.has("run_up")
    found: dict[str, object] = {"way": way, "times": lifting.lift_multiple(way, run_up)}
    if given.has("#st", "#lift") or given.amended:
        found["kg"] = lifting.most_weight(_lift_of(given), way, run_up)
    return found


def _strength_damage(given: Given) -> dict[str, object]:
    st = given.amount("st")
    thrust, swing = strength_damage(st, "thrust"), strength_damage(st, "swing")
    if thrust is None:
        return {"beyond": st}
    both = {"thrust": thrust, "swing": swing}
    return {"st": st, **{kind: dice for kind, dice in both.items() if given.choices.get("strike", kind) == kind}}


def _level(given: Given) -> dict[str, object]:
    if (level := load_level(given)) is None:
        return {}
    found: dict[str, object] = {
        "load": _LOADS[level],
        "level": level,
        "share": encumbrance.encumbered_share(level),
        "dodge": -level,
        "times": encumbrance.LOAD_LIMITS[level],
        "climbing": -level * ENCUMBRANCE_FACTORS["climbing"],
        "swimming": -level * ENCUMBRANCE_FACTORS["swimming"],
    }
    if given.has("#move", "#speed"):
        found["move"] = _move(given)
    if given.has("#st", "#lift"):
        found["kg"] = encumbrance.load_limits(_lift_of(given))[level]
    return found


def _jump(given: Given) -> dict[str, object]:
    kind: JumpKind = "high" if given.choices.get("jump_kind") == "high" else "long"
    move, run_up = given.amount("move"), given.stated("run_up", 0)
    reach = jumping.jump(kind, move, max(run_up, 0))
    return {"move": move, "cm": reach, "metres": reach / 100, "best": jumping.best_jump(kind, move)}


def _march(given: Given) -> dict[str, object]:
    terrain = _TERRAINS[given.choices.get("terrain", "gentle")]
    found: dict[str, object] = {"factor": hiking.TERRAIN_FACTORS[terrain]} if "terrain" in given.choices else {}
    if given.has("#move"):
        found |= {"move": _move(given), "km": hiking.daily_km(_move(given), terrain, 1, given.has("success"))}
    return found


def _sprint(given: Given) -> dict[str, object]:
    move = _move(given)
    return {"move": move, "sprint": running_speed(move, "sprint"), "paced": running_speed(move, "paced")}


def _swimming_speed(given: Given) -> dict[str, object]:
    return {"move": given.amount("move"), "speed": water_move(given.amount("move"))}


def surface_of(given: Given) -> Surface:
    surface = given.choices["surface"]
    if surface in ("rope", "ladder"):
        surface += "_down" if given.has("descend") else "_up"
    return cast(Surface, surface)


def _surface(given: Given) -> dict[str, object]:
    surface = surface_of(given)
    going = climbing.SURFACES[surface]
    speeds = {"normal": climbing.climbing_speed(surface, combat=False) * 60}
    speeds["combat"] = climbing.climbing_speed(surface, combat=True) * 100
    return {"surface": surface, **speeds, **({} if going.modifier is None else {"modifier": going.modifier})}


def _throw(given: Given) -> dict[str, object]:
    st, kg = given.stated("st"), given.main("kg")
    if st <= 0 or kg <= 0:
        return {}
    if kg > (most := lifting.most_weight(basic_lift(st), "two_hands")):
        return {"most": most}
    found = {"st": st, "kg": kg, "metres": st * throwing.distance_modifier(kg, basic_lift(st))}
    damage = throwing.thrown_damage(st, kg, basic_lift(st))
    return {**found, **({"dice": damage} if damage else {})}


def _fall(given: Given) -> dict[str, object]:
    metres = given.amount("metres")
    dice = {"hp": hp, "dice": fall(metres, hp, None).damage} if (hp := given.stated("hp", 0)) > 0 else {}
    return {"metres": metres, "speed": falling_speed(metres), **dice}


def _rest(given: Given) -> dict[str, object]:
    if minutes := given.stated("minutes", 0) + 60 * given.stated("hours", 0):
        return {"rested": minutes, "points": minutes * 60 // REST_SECONDS_PER_FP}
    points = given.amount("lost", "fp")
    return {"points": points, "minutes": points * REST_SECONDS_PER_FP // 60}


def _exhaustion(given: Given) -> dict[str, object]:
    fp = given.amount("fp", "ht")
    return {"fp": fp, "left": next(left for left in range(fp // 3 + 1, -1, -1) if encumbrance.is_exhausted(left, fp))}


SUMS = {
    "derived.speed": _speed,
    "derived.secondary": _secondary,
    "derived.move": _speed,
    "lifting.basic_lift": _basic_lift,
    **dict.fromkeys(("lifting.hands", "lifting.shove", "lifting.back", "lifting.drag"), _lifted),
    "strength_damage.basics": _strength_damage,
    **dict.fromkeys(("encumbrance.move", "encumbrance.dodge", "encumbrance.limits"), _level),
    **dict.fromkeys(("swimming.encumbrance", "climbing.encumbrance"), _level),
    **dict.fromkeys(("jumping.high", "jumping.long"), _jump),
    **dict.fromkeys(("hiking.basics", "hiking.terrain"), _march),
    **dict.fromkeys(("running.sprint", "running.paced"), _sprint),
    "swimming.speed": _swimming_speed,
    **dict.fromkeys(("climbing.surface", "climbing.speed"), _surface),
    **dict.fromkeys(("throwing.distance", "throwing.damage"), _throw),
    "falling.basics": _fall,
    "fatigue.rest": _rest,
    "running.exhausted": _exhaustion,
}
