"""The d20 check: the die plus modifiers, against a number to meet."""

from collections import defaultdict

from assistant.rules.distribution import Distribution, share
from assistant.rules.expression import Dice, DiceOperator, Expression, Sum, Term, constant, terms_of
from assistant.rules.rolling import Rolled
from assistant.rules.terms import Edge

FACES = range(1, 21)
DIE: dict[Edge | None, Dice] = {
    None: Dice(1, 20),
    "advantage": Dice(2, 20, (DiceOperator("keep_highest", 1),)),
    "disadvantage": Dice(2, 20, (DiceOperator("keep_lowest", 1),)),
}

_SKILLS_BY_ABILITY = {
    "st": "athletics, climbing, jumping, swimming",
    "dx": "acrobatics, escape, initiative, lockpicking, pickpocket, sleight of hand, stealth",
    "iq": "arcana, history, investigation, naturalist, religion, search",
    "wisdom": "animal handling, hearing, insight, observation, per, physician, survival, tracking",
    "charisma": "deception, diplomacy, fast talk, intimidation, performance",
}
PASSIVE_BASE = 10
LONG_REST_SECONDS = 8 * 3600
ABILITY_OF = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills.split(", ")}
"""The ability whose modifier a usual skill is rolled with, when the sheet does not list it."""


def proficiency_bonus(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def check_expression(edge: Edge | None, modifier: int, bonus_dice: Expression | None) -> Sum:
    """The d20 is always the first term."""
    terms = [Term("+", DIE[edge])]
    if bonus_dice is not None:
        terms += terms_of(bonus_dice)
    if modifier:
        terms.append(constant(modifier))
    return Sum(tuple(terms))


def passes(natural: int, total: int, target: int, naturals_decide: bool) -> bool:
    if naturals_decide and natural in (1, 20):
        return natural == 20
    return total >= target


def chance_of_natural(natural: int, edge: Edge | None) -> float:
    if edge is None:
        return 1 / 20
    rank = natural if edge == "advantage" else 21 - natural
    return (2 * rank - 1) / 400


def chance_to_pass(edge: Edge | None, bonuses: Distribution, target: int, naturals_decide: bool) -> float:
    """`bonuses` are what may be added to the die."""
    # Past the die's reach one bonus is as good as another, which leaves few to try against each face.
    distinct: Distribution = defaultdict(float)
    for bonus, chance in bonuses.items():
        distinct[min(max(bonus, target - FACES.stop), target)] += chance

    def given(natural: int) -> float:
        return share(distinct, lambda bonus: passes(natural, natural + bonus, target, naturals_decide))

    return round(sum(chance_of_natural(natural, edge) * given(natural) for natural in FACES), 14)


def lone_natural(rolled: Rolled) -> int | None:
    """The face of the d20, when exactly one counts toward the total."""
    faces = [
        die.face
        for part in rolled.walk()
        if isinstance(part.node, Dice) and part.node.sides == 20
        for die in part.dice
        if die.kept
    ]
    return faces[0] if len(faces) == 1 else None
