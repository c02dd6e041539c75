"""What comes of a fight's requests."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.combat.values import (
    Attack,
    D20Attack,
    Damage,
    Defense,
    Feint,
    FirstAid,
    Resistance,
    SaveForHalf,
    Spell,
    Veiled,
)
from assistant.model.records import state_names
from assistant.model.result import Result
from assistant.model.rolls import D20Result, D20Roll, DiceResult, GameResult, SuccessResult
from assistant.model.sheet import Sheet
from assistant.rules import attacks, defenses, healing, injury
from assistant.rules.contests import standing
from assistant.rules.footing import Blow, Status
from assistant.rules.rolling import Throws
from assistant.rules.success import Roll
from assistant.rules.wounds import Wound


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
