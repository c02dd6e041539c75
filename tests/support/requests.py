"""Any request, sensible or not."""

from hypothesis import strategies as st

from assistant.features.checks.values import Attempts
from assistant.features.contests.values import Contest
from assistant.features.feats.values import Climb, Encumbrance, Fall, Hike, Jump, Lift, Run, StrengthDamage, Swim, Throw
from assistant.features.odds.values import Multiply, Odds, RangeModifier, Verdict
from assistant.model import requests as r
from assistant.rules import expression as e


def some(field, owner):
    return st.from_type(owner.__annotations__[field])


def maybe(values):
    return st.one_of(values, values, values, st.none())


def few(values, least=0, most=3):
    return st.lists(values, min_size=least, max_size=most).map(tuple)


def usually(values, *odd):
    return st.integers(0, 11).flatmap(lambda pick: values if pick < 11 else st.sampled_from(odd))


numbers = usually(st.integers(1, 20), 0, -3, 1000, 10**9)
measures = maybe(usually(st.integers(1, 400) | st.floats(0.1, 60), 0, -1, 1e-9, 40_000, 1e9))
names = st.sampled_from(["", "Spada", "*{x}_", "🐉" * 200])
modifiers = few(st.builds(r.Modifier, usually(st.integers(-4, 4), -(10**9), 10**9), names))


def expressions(count=numbers, sides=numbers, values=numbers):
    operators = st.builds(e.DiceOperator, value=maybe(values), comparison=some("comparison", e.DiceOperator))
    dice = st.builds(e.Dice, count, sides, few(operators, most=2)) | st.builds(
        e.Dice, count, st.just(3), few(operators, most=1), st.just("fudge")
    )
    return st.recursive(
        dice | st.builds(e.Number, values),
        lambda inner: (
            st.builds(e.Sum, few(st.builds(e.Term, operand=inner), 1))
            | st.builds(e.Product, inner, few(st.builds(e.Factor, operand=inner), 1))
            | st.builds(e.Brackets, inner)
        ),
        max_leaves=4,
    )


def _any(kind, **given):
    """Choices and switches are drawn from the request's own annotations."""
    choices = {
        name: some(name, kind) for name, hint in kind.__annotations__.items() if hint is bool or "Literal" in str(hint)
    }
    return st.builds(kind, **choices | given)


_NUMBERS = dict.fromkeys(("st", "dx", "ht", "move", "skill"), maybe(numbers))
_STATE = dict.fromkeys(("fp", "max_fp", "hp", "max_hp"), st.none() | numbers)
bodies = _any(
    r.Body,
    who=names,
    load=st.none() | measures,
    encumbrance=st.none() | usually(st.integers(0, 4), 9),
    **_NUMBERS,
    **_STATE,
)
checks = st.builds(r.Check, names, st.sampled_from(["", "dodge", "st"]), maybe(numbers), modifiers, few(names), names)


def _feat(kind, *measured, **given):
    return _any(
        kind, body=bodies, modifiers=modifiers, played=st.booleans(), **dict.fromkeys(measured, measures), **given
    )


_ROLLS = [
    st.builds(r.SuccessRoll, checks),
    _any(r.DiceRoll, expression=expressions(), repeat=st.just(1) | numbers, label=names, goal=st.none() | numbers),
    _any(r.D20Check, modifiers=modifiers, target=maybe(numbers), name=names, bonus_dice=st.none() | expressions()),
    _any(Contest, sides=few(checks, 1), round_seconds=measures),
]
SINGLES = {
    "roll": st.one_of(_ROLLS),
    "odds": _any(Odds, of=st.one_of(_ROLLS)),
    "attempts": st.builds(Attempts, checks, maybe(numbers), numbers, numbers, st.integers(0, 2), measures),
    "climb": _feat(Climb, "height", "seconds", "rope_length"),
    "run": _feat(Run, "seconds", "distance"),
    "swim": _feat(Swim, "seconds", "distance"),
    "hike": _feat(
        Hike,
        "weather",
        "distance",
        days=maybe(numbers),
        group=few(numbers),
        leadership=maybe(numbers),
        succeeded=st.none() | st.booleans(),
    ),
    "jump": _feat(Jump, "run_up", "gap"),
    "throw": _feat(Throw, "weight", "distance", "target_size", target_speed=st.integers(0, 5)),
    "lift": _feat(Lift, "weight", "seconds", helpers=few(bodies)),
    "helper": st.one_of(
        _feat(Fall, "height"),
        _feat(Encumbrance),
        _feat(StrengthDamage),
        st.builds(RangeModifier, measures, numbers, measures),
        st.builds(Multiply, few(numbers, 1), maybe(numbers)),
        _any(Verdict, effective=numbers, total=numbers),
    ),
}
REQUESTS = SINGLES | {"several": st.builds(r.Several, few(_any(r.Step, request=st.one_of(*SINGLES.values())), 1))}
