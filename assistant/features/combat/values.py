"""What is asked for in a fight, and what comes of it. A request's second half is filled in from the sheets."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.model.intent import Intent, LookUp
from assistant.model.records import state_names
from assistant.model.requests import Check, CheckRoll, D20Check, DiceRoll, Modifier, Request
from assistant.model.result import Result
from assistant.model.rolls import D20Result, D20Roll, DiceResult, GameResult, SuccessResult
from assistant.model.sheet import Sheet
from assistant.rules import attacks, defenses, healing, injury
from assistant.rules.contests import standing
from assistant.rules.expression import Expression, Number
from assistant.rules.footing import FALLEN, Blow, Status
from assistant.rules.ranges import scale_step
from assistant.rules.rolling import Throws
from assistant.rules.success import Roll
from assistant.rules.terms import Edge
from assistant.rules.wounds import Hit, Wound


class BookedCheck(CheckRoll, frozen=True, kw_only=True):
    keeps_books: ClassVar[bool] = True
    is_overruled: bool = False
    """The GM allows it, whatever the rules say."""
    roller: int = 0
    concealed: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=False)


class Attack(BookedCheck, frozen=True):
    """`check` names the attacker and the weapon. A modifier with a rule is an option that was given a number."""

    spends_turn: ClassVar[bool] = False
    foe: str = ""
    manner: Literal["", "melee", "shot", "unarmed"] = ""
    usage: str = ""
    location: str = "torso"
    all_out: Literal["", "determined", "strong", "double"] = ""
    moving: bool = False
    rapid: bool = False
    deceptive: int = 0
    """What it takes off the skill."""
    metres: float | None = None
    shots: int = 1
    count: int = 1
    """Of attacks; 0 for all that a d20 weapon has."""
    bonuses: tuple[int, ...] = ()
    """Of d20 attacks, in place of the sheet's."""
    nth: int = 0
    """Which of a d20 weapon's attacks, from 0."""
    edge: Edge | None = None
    armor_class: int | None = None
    unaware: bool = False
    with_damage: bool = False
    damage: str = ""

    target: int = 0
    blow: Blow | None = None
    recoil: int = 1
    opens: bool = True
    """It is the first of its message, and so may begin the attacker's turn."""
    half_range: float = 0

    def at_distance(self, metres: float) -> Request | None:
        if self.blow is None:
            return replace(self, metres=metres, check=_with_range(self.check, 0))
        if self.metres is None:
            return None
        blow = replace(self.blow, halved=0 < self.half_range <= metres)
        return replace(self, metres=metres, blow=blow, check=_with_range(self.check, -scale_step(metres)))


class D20Attack(D20Check, frozen=True):
    spends_turn: ClassVar[bool] = False
    keeps_books: ClassVar[bool] = True
    foe: str = ""
    victim: int = 0
    blow: Blow = Blow(0)
    hides_bonus: bool = False
    hides_target: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, hides_bonus=False, hides_target=False)


class Feint(BookedCheck, frozen=True):
    foe: str = ""

    target: int = 0
    theirs: Check = Check()
    hides_theirs: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=False, hides_theirs=False)


class Defense(BookedCheck, frozen=True):
    spends_turn: ClassVar[bool] = False
    weapon: str = ""
    retreats: bool = False

    hits: int = 1


class LateDamage(DiceRoll, frozen=True):
    """A weapon's damage with no hit waiting for it, which the GM may apply to `foe`."""

    spends_turn: ClassVar[bool] = False
    foe: str = ""
    harm: str = ""
    location: str = "torso"


class Damage(DiceRoll, frozen=True):
    spends_turn: ClassVar[bool] = False
    keeps_books: ClassVar[bool] = True
    expression: Expression = Number(0)
    adds: int = 0
    extra: Expression | None = None
    """Dice on top of the weapon's."""
    halved: bool = False

    foe: str = ""
    victim: int = 0
    attacker: int = 0
    hit: Hit = Hit()
    is_early: bool = False
    """The defense is still to come."""
    concealed: bool = False

    def made_by(self, who: str) -> Request:
        return replace(self, who=who)

    @property
    def unveiled(self) -> Request:
        return replace(self, concealed=False)


class Resistance(BookedCheck, frozen=True):
    """With no `kind`, whichever is due first."""

    spends_turn: ClassVar[bool] = False
    kind: str = ""

    heals: int = 0


class FirstAid(BookedCheck, frozen=True):
    patient: str = ""
    stated_tl: int | None = None

    target: int = 0
    tl: int = healing.USUAL_TL
    hp: int = 0


class Spell(BookedCheck, frozen=True):
    cost: int | None = None

    def at_distance(self, metres: float) -> Request | None:
        return replace(self, check=_with_range(self.check, -ceil(metres)))


def _with_range(check: Check, value: int) -> Check:
    others = tuple(each for each in check.modifiers if each.rule != "range")
    return replace(check, modifiers=(*others, Modifier(value, rule="range")) if value else others)


class SaveForHalf(D20Check, frozen=True):
    keeps_books: ClassVar[bool] = True
    damage: Expression = Number(0)
    hides_bonus: bool = False

    @property
    def unveiled(self) -> Request:
        return replace(self, hides_bonus=False)


class SavesForHalf(Request, frozen=True):
    """Against one roll of the damage."""

    keeps_books: ClassVar[bool] = True
    saves: tuple[SaveForHalf, ...]

    @property
    def unveiled(self) -> Request:
        return SavesForHalf(tuple(replace(each, hides_bonus=False) for each in self.saves))


class Veiled(BookedCheck, frozen=True):
    keeps_books: ClassVar[bool] = False


class Maneuver(Intent, frozen=True):
    kind: Literal["aim", "evaluate", "all_out_defense", "wait", "nothing"]
    who: str = ""
    foe: str = ""
    guard: str = ""
    ends_turn: bool = False

    @property
    def goes_along(self) -> bool:
        return self.kind == "nothing"


class StandingOrder(Intent, frozen=True):
    """With no `defense`, the order is withdrawn."""

    defense: str
    who: str = ""


class PassUp(Intent, frozen=True):
    who: str = ""


class SetStates(Intent, frozen=True):
    who: str = ""
    gained: tuple[Status, ...] = ()
    lost: tuple[str, ...] = ()
    rounds: int | None = None
    others: tuple[str, ...] = ()
    """Further characters, who get the same."""

    @property
    def goes_along(self) -> bool:
        return all(each.key in FALLEN for each in self.gained)


class ShowStanding(LookUp, frozen=True):
    pass


class AttackResult(SuccessResult, frozen=True):
    request: Attack

    @property
    def blow(self) -> Blow | None:
        """None for a miss."""
        request, roll = self.request, self.roll
        if request.blow is None or (place := attacks.place_hit(roll, request.blow.location)) is None:
            return None
        no_defense = "critical" if roll.outcome == "critical_success" else request.blow.no_defense
        hits = attacks.hits(roll, request.shots, request.recoil)
        return replace(request.blow, location=place, hits=hits, no_defense=no_defense)

    @property
    def effect(self) -> object:
        return self.blow

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "against": self.request.foe}


class D20AttackResult(GameResult, frozen=True):
    """Against a foe with no AC the GM judges, and the damage may be rolled."""

    request: D20Attack
    rolled: D20Roll

    @property
    def intent(self) -> str:  # type: ignore[override]
        return self.rolled.intent

    @property
    def who(self) -> str:
        return self.request.who

    @property
    def succeeded(self) -> bool | None:
        return self.rolled.succeeded

    @property
    def blow(self) -> Blow | None:
        return None if self.succeeded is False else self.request.blow

    @property
    def effect(self) -> object:
        return self.blow

    def facts(self) -> dict[str, Any]:
        return {**self.rolled.facts(), "against": self.request.foe}


class FeintResult(GameResult, frozen=True):
    intent = "quick_contest"
    request: Feint
    own: Roll
    theirs: Roll

    @property
    def who(self) -> str:
        return self.request.check.who

    @property
    def penalty(self) -> int:
        return attacks.feint_penalty(self.own, self.theirs)

    @property
    def effect(self) -> object:
        return self.penalty

    def rolls(self) -> Iterable[Roll]:
        return self.own, self.theirs

    def sides(self) -> Sequence[tuple[str, Sequence[Roll]]]:
        return [(self.who, [self.own]), (self.request.foe, [self.theirs])]

    def facts(self) -> dict[str, Any]:
        rolls = self.own, self.theirs
        sides = {"effective": [each.effective for each in rolls], "totals": [each.total or None for each in rolls]}
        return {
            **sides,
            "winner": standing(rolls).winner,
            "margin": standing(rolls).margin,
            "against": self.request.foe,
        }


class DefenseResult(SuccessResult, frozen=True):
    request: Defense

    @property
    def hits_left(self) -> int:
        return defenses.hits_left(self.roll, self.check.key, self.request.hits)

    @property
    def effect(self) -> object:
        return self.hits_left


class DamageResult(DiceResult, frozen=True):
    request: Damage

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return tuple(Wound(total, self.request.hit) for total in self.throws.totals)

    @property
    def effect(self) -> object:
        return self.throws.totals


class ResistanceResult(SuccessResult, frozen=True):
    request: Resistance

    @property
    def states(self) -> tuple[str, ...]:
        return injury.states_after(self.request.kind, self.roll)

    @property
    def effect(self) -> object:
        return self.succeeded, self.states


class FirstAidResult(SuccessResult, frozen=True):
    request: FirstAid
    die: int | None = None

    @property
    def hp_change(self) -> int:
        if self.die is None:
            return -healing.BOTCHED_FIRST_AID * (self.roll.outcome == "critical_failure")
        return healing.first_aid(self.die, self.request.tl, self.request.hp)

    @property
    def effect(self) -> object:
        return self.hp_change


class SpellResult(SuccessResult, frozen=True):
    request: Spell

    @property
    def fp_lost(self) -> int:
        return healing.spell_payment(self.request.cost or 0, self.check.level or 0, self.roll.outcome)


class VeiledResult(SuccessResult, frozen=True):
    request: Veiled


class SaveResult(D20Result, frozen=True):
    request: SaveForHalf
    damage: Throws

    @property
    def hp_lost(self) -> int:
        return self.damage.totals[0] // (1 + self.passed)


class ManeuverTaken(Result, frozen=True):
    """`bonus` is left out where it would tell of an NPC's weapon."""

    intent = "combat"
    event: str
    name: str
    foe: str = ""
    guard: str = ""
    bonus: int | None = None

    def facts(self) -> dict[str, Any]:
        return {"event": self.event, "name": self.name}


class OrderNoted(Result, frozen=True):
    intent = "combat"
    names: tuple[str, ...]
    defense: str

    def facts(self) -> dict[str, Any]:
        return {"event": "standing_order", "name": self.names[0], "defense": self.defense or None}


class StatesSet(Result, frozen=True):
    intent = "combat"
    sheet: Sheet
    rounds: int | None = None
    is_timed: bool = False
    ended: tuple[Status, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"event": "state", "name": self.sheet.name, "states": state_names(self.sheet)}


class Stance(Struct, frozen=True):
    sheet: Sheet
    concealed: bool
    is_acting: bool = False
    maneuver: str = ""
    shock: int = 0
    due: str = ""


class Standing(Result, frozen=True):
    intent = "combat"
    stances: tuple[Stance, ...]
    round: int | None = None

    def facts(self) -> dict[str, Any]:
        return {"event": "standing", "names": [each.sheet.name for each in self.stances]}


class Objected(Result, frozen=True):
    """What the rules of a fight do not allow."""

    intent = "refused"
    cause: str
    name: str = ""
    limit: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class WhichOne(Result, frozen=True):
    intent = "clarify"
    cause: Literal["which_attack", "which_foe"]
    choices: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}
