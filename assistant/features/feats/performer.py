"""The numbers of whoever performs a feat: those given, those that follow from them, and those assumed."""

from assistant.features.feats.values import Assumption, Mobility
from assistant.model.requests import Body, Check, Modifier
from assistant.model.result import Path
from assistant.play.gaps import Gap
from assistant.rules import encumbrance, limits
from assistant.rules.exertion import Stamina
from assistant.rules.refusal import Disallowed, above_zero, at_most
from assistant.rules.skills import ENCUMBRANCE_FACTORS, best_default
from assistant.rules.strength import basic_lift
from assistant.rules.terms import ModifierRule

_AVERAGE_ATTRIBUTE = 10


def by_rule(*adjustments: tuple[ModifierRule, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(value, rule=rule) for rule, value in adjustments if value)


class Performer:
    """Each number is worked out when it is asked for, so that only what a feat uses can be missing."""

    def __init__(self, body: Body, path: Path = ("body",)) -> None:
        self.body = body
        self.assumed: list[Assumption] = []
        self._path = path

    def gap(self, field: str, name: str = "") -> Gap:
        return Gap((*self._path, field), name, self.body.who)

    def st(self) -> int:
        if self.body.st is None:
            raise self.gap("st")
        above_zero(self.body.st)
        return self.body.st

    def basic_lift(self) -> float:
        above_zero(self.body.basic_lift)
        return self.body.basic_lift or basic_lift(self.st())

    def knows_move(self) -> bool:
        return self.body.move is not None or (self.body.dx is not None and self.body.ht is not None)

    def basic_move(self) -> int:
        if not self.knows_move():
            raise self.gap("move")
        body = self.body
        move = ((body.dx or 0) + (body.ht or 0)) // 4 if body.move is None else body.move
        above_zero(move)
        return move

    def encumbrance(self) -> int:
        body = self.body
        if body.encumbrance is not None:
            if not 0 <= body.encumbrance < len(encumbrance.LOAD_LIMITS):
                raise Disallowed("no_such_encumbrance", value=body.encumbrance)
            return body.encumbrance
        if not body.load:
            return 0
        above_zero(body.load)
        level = encumbrance.encumbrance_level(body.load, self.basic_lift())
        if level is None:
            raise Disallowed("overloaded", encumbrance.load_limits(self.basic_lift())[-1], body.load)
        return level

    def wounded(self) -> bool:
        body = self.body
        most = body.max_hp or body.st
        return body.wounded or (body.hp is not None and most is not None and encumbrance.is_wounded(body.hp, most))

    def exhausted(self) -> bool:
        stamina = self.stamina()
        return self.body.exhausted or encumbrance.is_exhausted(stamina.fp, stamina.max_fp)

    def rested_move(self, move: int) -> int:
        """After wounds, but before fatigue, which can change on the way."""
        return encumbrance.halved(move) if self.wounded() else move

    def mobility(self, basic: int, unhurt: int, level: int = 0) -> Mobility:
        move = self.rested_move(unhurt)
        exhausted = self.exhausted()
        return Mobility(basic, encumbrance.halved(move) if exhausted else move, level, self.wounded(), exhausted)

    def ground_move(self) -> int:
        return encumbrance.encumbered_move(self.basic_move(), self.encumbrance())

    def on_the_ground(self) -> Mobility:
        return self.mobility(self.basic_move(), self.ground_move(), self.encumbrance())

    def stamina(self) -> Stamina:
        body = self.body
        most = body.max_fp or max(body.ht or 0, body.fp or 0, 0) or _AVERAGE_ATTRIBUTE
        at_most(max(most, body.fp or 0), limits.FATIGUE_POINTS, "too_much_fatigue")
        if body.fp is not None:
            return Stamina(body.fp, most)
        return Stamina(most // 3 if body.exhausted else most, most)

    def note_fatigue(self, fp_lost: int) -> None:
        """An assumed FP total is worth saying only once some of it is lost."""
        if fp_lost and self.body.fp is None and not self.body.max_fp:
            self.assumed.append("fp_from_ht" if self.body.ht else "average_fp")

    def hit_points(self) -> int:
        hp = next((value for value in (self.body.max_hp, self.body.hp, self.body.st) if value and value > 0), None)
        if hp is None:
            self.assumed.append("average_hp")
        return hp or _AVERAGE_ATTRIBUTE

    def skill(self, key: str, modifiers: tuple[Modifier, ...]) -> Check | None:
        """The feat's own skill, or else its default, less encumbrance where the skill suffers from it."""
        body = self.body
        attributes = {name: level for name, level in (("dx", body.dx), ("ht", body.ht)) if level is not None}
        known = best_default(key, attributes) if body.skill is None else (body.skill, "", 0)
        if known is None:
            return None
        if key in ENCUMBRANCE_FACTORS:
            modifiers += by_rule(("encumbrance", -ENCUMBRANCE_FACTORS[key] * self.encumbrance()))
        level, attribute, penalty = known
        return Check(key=key, level=level, modifiers=modifiers, default_from=attribute, default_penalty=penalty)
