"""Sums on what a roll came to: margins, reactions, fright, spells and multipliers."""

from assistant.features.handbook.given import Given
from assistant.features.handbook.sums.blows import added_up
from assistant.features.handbook.sums.body import load_level, surface_of
from assistant.language.skills import trait_key
from assistant.rules import climbing, healing, reactions, swimming
from assistant.rules.character import PRIMARY
from assistant.rules.skills import DEFAULTS, ENCUMBRANCE_FACTORS, best_default
from assistant.rules.success import WAYS_TO_ROLL, Outcome, judge


def _modifiers(given: Given) -> list[int]:
    return [int(each) for each in (*given.numbers.get("modifier", ()), *given.numbers.get("more", ()))]


def _outcome(given: Given) -> dict[str, object]:
    total = given.amount("rolled")
    skill = given.stated("skill") if "skill" in given.numbers else int(given.loose[0])
    if total not in WAYS_TO_ROLL:
        return {}
    roll = judge(skill + sum(_modifiers(given)), total)
    return {"outcome": roll.outcome, "margin": roll.margin, "total": total, "skill": roll.effective}


def _effective(given: Given) -> dict[str, object]:
    level = given.amount("skill", "will", *PRIMARY)
    is_a_count = level in given.loose and level < min(WAYS_TO_ROLL)  # As in "past 2 guards".
    return {} if is_a_count else added_up(level, _modifiers(given))


def _feat_level(given: Given, skill: str, implied: dict[str, int]) -> dict[str, object]:
    load = -(load_level(given) or 0) * ENCUMBRANCE_FACTORS[skill]
    return added_up(given.amount("skill"), given.modifiers({**implied, "encumbrance": load}))


def _swimming_level(given: Given) -> dict[str, object]:
    return _feat_level(given, "swimming", {"deliberate": swimming.DELIBERATE_BONUS * given.has("deliberate")})


def _climbing_level(given: Given) -> dict[str, object]:
    if "surface" not in given.choices:
        return _feat_level(given, "climbing", {})
    modifier = climbing.SURFACES[surface_of(given)].modifier
    return {} if modifier is None else _feat_level(given, "climbing", {given.choices["surface"]: modifier})


def _default(given: Given) -> dict[str, object]:
    if not given.skill:
        return {}
    found: dict[str, object] = {"skill": given.skill.strip("? ").capitalize()}
    key = trait_key(given.skill)
    if key in DEFAULTS:
        found["attribute"], found["penalty"] = DEFAULTS[key][0]
    if best := best_default(key, {name: values[0] for name, values in given.numbers.items() if name in PRIMARY}):
        found["level"], found["attribute"], found["penalty"] = best
    return found


def _victory(given: Given) -> dict[str, object]:
    scores = [*given.numbers.get("made_by", ()), *(-each for each in given.numbers.get("missed_by", ()))]
    if len(scores) == 1 and "margin" in given.numbers:
        # "I made it by 5 and he by 2": the second goes the way of the first.
        scores.append(given.numbers["margin"][0] * (1 if scores[0] >= 0 else -1))
    return {"lead": abs(scores[0] - scores[1])}


def _reaction(given: Given) -> dict[str, object]:
    total = int(given.main("rolled")) + sum(_modifiers(given))
    return {"total": total, "level": reactions.reaction_level(total)}


def _fright(given: Given) -> dict[str, object]:
    level = given.amount("will") + reactions.REFLEXES_AGAINST_FRIGHT * given.has("reflexes") + sum(_modifiers(given))
    return {"level": min(level, reactions.HIGHEST_FRIGHT_LEVEL)}


def _fright_total(given: Given) -> dict[str, object]:
    return {"total": given.stated("missed_by") + given.amount("rolled")}


def _spell_cost(given: Given) -> dict[str, object]:
    skill = given.amount("skill")
    if "cost" not in given.numbers:
        return {"skill": skill, "discount": skill - healing.reduced_cost(skill, skill)}
    outcome: Outcome = "critical_failure" if given.has("fumble") else "success"
    return {
        "skill": skill,
        "cost": given.stated("cost"),
        "paid": healing.spell_payment(given.stated("cost"), skill, outcome),
    }


def _spell_distance(given: Given) -> dict[str, object]:
    metres = given.amount("metres")
    level = {"level": given.stated("skill") - metres} if "skill" in given.numbers else {}
    return {"metres": metres, "penalty": -metres, **level}


def _half(given: Given) -> dict[str, object]:
    return {"damage": given.amount("damage"), "half": given.amount("damage") // 2}


def _multiplied(given: Given) -> dict[str, object]:
    factors = given.numbers["times"]
    return {"times": 1 + sum(each - 1 for each in factors)} if len(factors) > 1 and not given.has("compares") else {}


SUMS = {
    **dict.fromkeys(("defaults.basics", "climbing.default", "swimming.default"), _default),
    "margin.basics": _outcome,
    "effective_skill.basics": _effective,
    "swimming.level": _swimming_level,
    "climbing.level": _climbing_level,
    **dict.fromkeys(("margin_of_victory.basics", "margin_of_victory.split"), _victory),
    "reaction.basics": _reaction,
    "fright.basics": _fright,
    "fright.failure": _fright_total,
    "spells.cost": _spell_cost,
    "spells.distance": _spell_distance,
    "d20_combat.save": _half,
    "shooting.half_damage": _half,
    "multiplying.basics": _multiplied,
}
