"""A fight's books: where each fighter stands in their turn, and what is due. A turn order is optional."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from assistant.limits import DUE_SECONDS
from assistant.model.fights import Awaited, FightView
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character, Fighter
from assistant.play.exchange import Exchange
from assistant.play.undo import begin_step, save
from assistant.rules import injury
from assistant.rules.footing import BLOWS, FALLEN, POSTURES, Due, Footing, Status, at_turn, next_turn
from assistant.storage import changes, characters, rolls, turns

_URGENCY = ("defense", "damage", "death", "knockdown", "consciousness", "stun", "recovery")
_PUT_AN_END_TO = {
    "dead": ("stunned", "surprised", "unconscious", "dying", "crippled", *POSTURES),
    "unconscious": ("stunned", "surprised"),
    **dict.fromkeys(POSTURES, POSTURES),
}


class Fight:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.order = turns.current(exchange.db, exchange.table_id)
        self.turn = self.order.began if self.order else 0
        self.start = self.order.start if self.order else 0
        self.dues_from = (self.order and self.order.dues_from) or self.turn

    def character(self, number: int | None) -> Character | None:
        return characters.at_table(self.exchange.db, self.exchange.table_id, number) if number else None

    @property
    def acting(self) -> Character | None:
        return self.character(self.order.fighters[self.order.position].character) if self.order else None

    def is_acting(self, character: Character) -> bool:
        return self.order is not None and self.order.fighters[self.order.position].character == character.id

    def footing(self, character: Character) -> Footing:
        """As it is now, without what has lapsed."""
        kept = character.sheet.footing
        if self.order is None and self.exchange.now - kept.at > DUE_SECONDS:
            kept = Footing(weapon=kept.weapon)
        place = self._place(character) or Fighter(0, began=self.start)
        footing = at_turn(kept, self._shock(character.sheet, kept), place.began, place.before)
        if footing.fight != self.start:
            footing = replace(footing, standing_order="", fight=self.start, target=None, aim=None)
        return replace(footing, dues=tuple(filter(self._holds, footing.dues)))

    def footing_to_act(self, character: Character) -> Footing:
        """Whoever acts out of turn, unless they were waiting to, begins a turn of their own."""
        footing = self.footing(character)
        if self.is_acting(character) or (self.order and footing.maneuver == "wait"):
            return footing
        return next_turn(footing, self._shock(character.sheet, footing))

    def shock_ahead(self, character: Character) -> int:
        """On the turn that is being played, or else on the coming one."""
        footing = self.footing(character)
        if character.sheet.is_(*FALLEN):
            return 0
        return footing.shock if self.is_acting(character) else self._shock(character.sheet, footing)

    def dues(self, character: Character) -> list[Due]:
        """The most urgent first."""
        footing = self.footing(character)
        opening = [each for each in self.ailing(character) if each.kind not in footing.checked]
        found = [*footing.dues, *(opening if self.is_acting(character) else ())]
        return sorted(found, key=lambda due: (due.turn != self.turn, _URGENCY.index(due.kind)))

    def ailing(self, character: Character) -> Iterator[Due]:
        """The rolls that open the character's turns."""
        sheet = character.sheet
        if sheet.system == "gurps" and not sheet.is_(*FALLEN):
            if sheet.hp_lost and (hp := sheet.state.hp) and hp.left <= 0:
                yield Due("consciousness", self.turn, self.exchange.now, modifier=injury.consciousness_modifier(hp))
            if sheet.is_("stunned"):
                yield Due("stun", self.turn, self.exchange.now)

    def all_dues(self) -> list[tuple[Character, Due]]:
        """This turn's first, and then the oldest, each with whose sheet it is about."""
        holders = [*characters.with_dues(self.exchange.db, self.exchange.table_id, self.dues_from, self.turn)]
        acting = self.acting
        holders += [acting] if acting and all(each.id != acting.id for each in holders) else []
        found = [(each, due) for each in holders if not each.hidden for due in self.dues(each)]
        return sorted(found, key=lambda pair: self._rank(pair[1]))

    def _rank(self, due: Due) -> tuple[bool, float, int]:
        return due.turn != self.turn, due.step or float("inf"), _URGENCY.index(due.kind)

    def owed_by(self, holder: Character, due: Due, kind: str = "") -> Character:
        """Damage is for the attacker to roll. `kind` asks about another roll for the same blow."""
        return ((kind or due.kind) == "damage" and due.blow and self.character(due.blow.attacker)) or holder

    def view(self) -> FightView:
        names = characters.names_by_id(self.exchange.db, self.exchange.table_id)
        fighters = [names.get(each.character or 0, each.name) for each in self.order.fighters] if self.order else []
        awaited = []
        for holder, due in self.all_dues():
            ends = holder.sheet.name, names.get(due.blow.attacker, "") if due.blow else ""
            who, other = ends[::-1] if due.kind == "damage" else ends
            awaited.append(Awaited(due.kind, who, other, bool(due.blow and due.blow.no_defense)))
        acting, is_open = fighters[self.order.position] if self.order else "", self.is_open()
        following = next((fighters[place] for place in self.coming()), "") if is_open else ""
        return FightView(
            acting,
            tuple(fighters),
            tuple(awaited),
            is_open,
            following,
            is_open and self.acting is not None and self.has_moved(self.acting),
        )

    def coming(self) -> Iterator[int]:
        """The places of the others who can act, in the order that their turns will come."""
        fighters, at = (self.order.fighters, self.order.position) if self.order else ((), 0)
        for place in (*range(at + 1, len(fighters)), *range(at)):
            character = self.character(fighters[place].character)
            if character is None or not character.sheet.is_(*FALLEN, "surprised"):
                yield place

    def has_moved(self, character: Character) -> bool:
        """In their latest turn."""
        footing = self.footing(character)
        return bool(footing.maneuver or footing.swung)

    def is_open(self) -> bool:
        return self.order is not None and (self.order.spoken == self.turn or self._is_played())

    def up_next(self) -> Character | None:
        """None until whoever acts has done so, or has fallen, and every blow of that turn is settled."""
        if not (self.order and self._is_played()):
            return None
        if any(due.blow and due.turn == self.turn for _, due in self.all_dues()):
            return None
        place = self.following()
        return None if place is None else self.character(self.order.fighters[place].character)

    def is_won(self) -> bool:
        """Every NPC in the order has fallen. The last blow's target is asked first, which spares reading the rest."""
        target = self.character(self.acting.sheet.footing.target) if self.acting else None
        if not (target and target.sheet.is_(*FALLEN)):
            return False
        cast = [self.character(each.character) for each in self.order.fighters] if self.order else []
        foes = [each for each in cast if each is None or each.owner is None]
        return bool(foes) and all(each and each.sheet.is_(*FALLEN) for each in foes)

    def following(self) -> int | None:
        """The place of the next who has yet to play."""
        is_ahead = self.order is not None and self.order.spoken_next == self.turn
        return next(islice(self.coming(), is_ahead, None), None)

    def _is_played(self) -> bool:
        acting = self.acting
        return acting is not None and (
            self.has_moved(acting) or acting.sheet.is_("stunned", *FALLEN) or self._has_spent_turn(acting)
        )

    def _has_spent_turn(self, acting: Character) -> bool:
        """On a spell, on healing someone, or on any other roll."""
        db, table = self.exchange.db, self.exchange.table_id
        has_helped = acting.player is not None and changes.has_helped(db, table, acting.player, self.turn)
        return has_helped or rolls.spent_turn(db, table, self.turn)

    def turn_spent_on(self, who: str) -> int:
        """The present turn, if the sender's roll for `who` is the acting fighter's. Else 0."""
        acting, exchange = self.acting, self.exchange
        if acting is None:
            return 0
        is_theirs = who == acting.sheet.name or (acting.player == exchange.person_id and not exchange.is_gm)
        return self.turn * is_theirs

    def due(self, due: Due) -> Due:
        """Marked as arising from this message."""
        return replace(due, turn=self.turn, at=self.exchange.now, step=begin_step(self.exchange))

    def noted(self, sheet: Sheet, footing: Footing) -> Sheet:
        is_blank = footing == Footing(at=footing.at)
        return replace(sheet, footing=replace(footing, at=0 if is_blank else self.exchange.now))

    def keep(self, character: Character, footing: Footing, sheet: Sheet | None = None) -> Character:
        kept = replace(character, sheet=self.noted(sheet or character.sheet, footing))
        save(self.exchange, (character, kept))
        return kept

    def _place(self, character: Character) -> Fighter | None:
        fighters = self.order.fighters if self.order else ()
        return next((each for each in fighters if each.character == character.id and each.began), None)

    def _shock(self, sheet: Sheet, footing: Footing) -> int:
        hp = sheet.state.hp if footing.hurt and self.order else None
        return injury.shock(footing.hurt, hp.full) if hp and not sheet.has("high_pain_threshold") else 0

    def _holds(self, due: Due) -> bool:
        if not self.dues_from <= due.turn <= self.turn or (not self.order and self.exchange.now - due.at > DUE_SECONDS):
            return False
        attacker = self.character(due.blow.attacker) if due.blow else None
        return due.blow is None or (attacker is not None and not attacker.sheet.is_("dead"))


def with_states(
    sheet: Sheet, footing: Footing, gained: Iterable[Status] = (), lost: Iterable[str] = ()
) -> tuple[Sheet, Footing]:
    """With whatever they put an end to, and without the rolls that they make pointless."""
    states = [each for each in sheet.states if each.key not in tuple(lost)]
    for status in gained:
        ended = (status.key, *_PUT_AN_END_TO.get(status.key, ()))
        states = [*(each for each in states if each.key not in ended), status]
        if status.key == "stunned":
            footing = replace(footing, checked=(*footing.checked, "stun"), aim=None)
    sheet, dues = replace(sheet, states=tuple(states)), footing.dues
    if sheet.is_("dead"):
        dues = ()
    elif sheet.is_("unconscious"):
        dues = tuple(_undefended(due) for due in dues if due.kind in (*BLOWS, "death", "recovery"))
    return sheet, replace(footing, dues=dues)


def _undefended(due: Due) -> Due:
    return replace(due, kind="damage", blow=replace(due.blow, no_defense="unconscious")) if due.blow else due


def without(footing: Footing, due: Due, *instead: Due) -> Footing:
    """What takes its place keeps its place in the queue."""
    at = footing.dues.index(due) if due in footing.dues else len(footing.dues)
    return replace(footing, dues=(*footing.dues[:at], *instead, *footing.dues[at + 1 :]))
