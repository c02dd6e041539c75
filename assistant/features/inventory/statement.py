"""What a free sentence says of things: which, whose, and what is done to each."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from assistant.features.inventory.listings import with_the_listed
from assistant.features.inventory.mentions import Deed, Mention, deed_of, deeds, mentions
from assistant.features.inventory.naming import currency, meant
from assistant.features.inventory.values import OWN, PARTY, Holder, Lot
from assistant.language.frames import (
    Candidate,
    Subject,
    named_subjects,
)
from assistant.language.phrase import Phrase
from assistant.language.slots.names import party_sheets
from assistant.language.stretches import whole_text
from assistant.model.intent import Intent
from assistant.model.sheet import Item


class Statement:
    def __init__(self, phrase: Phrase) -> None:
        self.phrase, self.context, self.text = phrase, phrase.context, whole_text(phrase.tagged)
        self.deeds = deeds(self.text)
        self.names_the_party = phrase.has("common_store")
        self.named = [each for each in named_subjects(phrase) if each.standing in ("own", "player", "npc")]
        self.holders = dict(self._holders())
        held = [item for holder in self.holders for item in self.items(holder)]
        held += [item for each in party_sheets(phrase) for item in each.items] if phrase.has("who_has") else []
        is_open = phrase.has("inventory_word") or (phrase.addressed and not _is_about_points(phrase))
        is_open = is_open or (
            phrase.has("belongings")
            and any(each.voice != "I_DO" and each.kind in ("add", "stow") for each in self.deeds)
        )
        is_bought = phrase.has("money") and any(each.kind in ("buy", "count") for each in self.deeds)
        is_found = phrase.has("money") and self.context.is_gm and any(map(self._is_a_players_gain, self.deeds))
        things = with_the_listed(mentions(self.text, held, is_open), self.text, is_open or is_bought or is_found)
        things = [self._the_only_one(each, held) for each in things if not _is_named_again(each, things)]
        self.things = things or self._bare_sum()

    def _is_a_players_gain(self, deed: Deed) -> bool:
        """The GM's "Ilde trova 30 mo e una chiave"."""
        doers = [self.phrase.before(each) for each in deed.words.chunks(self.phrase)[:1]]
        doers = [each for each in doers if self.phrase.sentence_of(each).has("money")]
        return deed.kind == "gain" and any(each.chunk in doers and each.standing == "player" for each in self.named)

    def _the_only_one(self, thing: Mention, held: Sequence[Item]) -> Mention:
        """ "do la mia pozione a Lyra" needs no count."""
        deed, counts = deed_of(thing, self.deeds), [each.count for each in meant(thing.lot.name, held)]
        is_parted_with = deed is not None and (
            deed.kind == "give" or (deed.kind in ("use", "consume") and self._is_used_once(thing))
        )
        is_one = not thing.is_counted and counts == [1] and is_parted_with
        is_one |= not thing.is_counted and thing.is_held and self.phrase.addressed and self.phrase.has("give_back")
        return replace(thing, lot=replace(thing.lot, count=1)) if is_one else thing

    def _is_used_once(self, thing: Mention) -> bool:
        return any(self.phrase.marks(each, "goods") for each in thing.words.chunks(self.phrase))

    def _bare_sum(self) -> list[Mention]:
        """The 100 of "pays them 100 each", where the table has one kind of money."""
        numbers = [at for at, each in enumerate(self.text.tokens) if each.type == "NUMBER"]
        kinds = ("pay", "gain") if self.phrase.has("theirs_now") else ("pay",)
        is_paid = (
            self.phrase.addressed and any(each.kind in kinds for each in self.deeds) and self.phrase.holds("NUMBER")
        )
        if (
            not is_paid
            or len(numbers) != 1
            or self.phrase.has("pool", "harm", "points_word", "cast", "energy", "raise")
            or self.phrase.holds("SKILL")
        ):
            return []
        owned = [*self.context.stash, *(item for each in party_sheets(self.phrase) for item in each.items)]
        money = {currency(each.name): each.name for each in owned if currency(each.name)}
        words = self.text.after(numbers[0]).before(numbers[0] + 1)
        return [Mention(Lot(name, words.tokens[0].value), words, True) for name in money.values() if len(money) == 1]

    def _holders(self) -> Iterator[tuple[Holder, Subject]]:
        if self.context.has_sheet:
            yield OWN, Subject("self")
        for subject in self.named:
            # Whether a message is answered must not tell a player what an NPC has.
            if subject.standing == "player" or (
                subject.standing == "npc" and self.context.is_gm and self.phrase.addressed
            ):
                yield Holder(subject.who), subject
        yield PARTY, Subject("party", chunk=next(iter(self.phrase.marked("common_store")), None))

    def items(self, holder: Holder) -> Sequence[Item]:
        sheet = None if holder.is_party else self.context.sheet_of(holder.who)
        return sheet.items if sheet else self.context.stash if holder.is_party else ()

    def is_near(self, holder: Holder) -> bool:
        """Named in the sentence of the things, unlike in "Wren gets a key. You each get 10 silver"."""
        chunks = self.things[0].words.chunks(self.phrase)
        sentence = self.phrase.sentence_of(chunks[0]) if chunks else self.phrase
        return self.holders[holder].chunk in sentence.chunks or not sentence.has("everyone")

    def holds(self, holder: Holder, lots: Sequence[Lot]) -> bool:
        return all(meant(lot.name, self.items(holder)) for lot in lots)

    def may_change(self, holder: Holder) -> bool:
        """In "Grog ha usato 2 frecce" they are not the speaker's."""
        if holder == OWN and self.things and (deed := deed_of(self.things[0], self.deeds)):
            doer = self.phrase.before((deed.words.chunks(self.phrase) or self.phrase.chunks)[0])
            is_from_another = any(each.kind == "remove" for each in self.deeds) and any(
                each.standing == "player" and self.is_the_taker(Holder(each.who)) for each in self.named
            )
            return not (is_from_another or any(each.chunk is doer and each.standing != "own" for each in self.named))
        return not holder.who or self.context.is_gm

    def is_the_taker(self, holder: Holder) -> bool:
        """Named after an "a" or a "to"."""
        name = self.holders[holder].chunk
        return name is not None and not holder.is_party and self.phrase.before(name).type == "AT"

    def is_the_doer(self, holder: Holder) -> bool:
        """Named just before the verb."""
        deed, name = deed_of(self.things[0], self.deeds), self.holders[holder].chunk
        return deed is not None and any(self.phrase.before(each) is name for each in deed.words.chunks(self.phrase)[:1])

    @property
    def is_a_statement(self) -> bool:
        chunks = [chunk for each in self.things for chunk in each.words.chunks(self.phrase)[:1]]
        return all(each.is_counted for each in self.things) and all(map(self.phrase.is_stated, chunks))

    def uses_up(self, holder: Holder) -> bool:
        """ "Uso una corda" does not, if it is the only one."""
        pairs = zip(self.things, self.kinds, strict=True)
        used = [
            meant(thing.lot.name, self.items(holder))
            for thing, kind in pairs
            if kind == "use" and not self._is_used_once(thing)
        ]
        return self.phrase.addressed or all(item.count > 1 for items in used for item in items)

    @cached_property
    def kinds(self) -> list[str]:
        """What is done to each thing."""
        found = []
        for thing in self.things:
            deed = deed_of(thing, self.deeds)
            kind = "" if deed is None else "pay" if deed.kind == "buy" and currency(thing.lot.name) else deed.kind
            kind = "gain" if kind == "sell" and currency(thing.lot.name) and not self.things[1:] else kind
            kind = "count" if _is_brought_to(thing) else kind
            found.append("add" if thing.lot.sign > 0 else "remove" if thing.lot.sign else kind)
        return found

    def candidate(self, label: str, intent: Intent, holder: Holder, *traits: str) -> Candidate:
        parts = [part for each in self.things for part in (each.words, each.apart) if part]
        deed = deed_of(self.things[0], self.deeds) if self.things else None
        used = [chunk for part in (*parts, *([deed.words] if deed else [])) for chunk in part.chunks(self.phrase)]
        used += self.phrase.marked("belongings", "inventory_word", "common_store")
        whose = "party" if holder.is_party else "named" if holder.who else "own"
        noticed = [
            f"{whose} with store {self.names_the_party}",
            f"{whose} holds {bool(self.things) and self.holds(holder, [each.lot for each in self.things])}",
            f"{whose} voice {deed.voice if deed else 'none'}",
            f"{whose} among names {len(self.named)}",
            f"deed {deed.kind if deed else 'none'}",
            f"deed follows {bool(deed and deed.words.start > self.things[0].words.start)}",
            *(f"thing {_shape(each)}" for each in self.things[:2]),
        ]
        return Candidate(label, intent, used or self.phrase.chunks[:1], [*noticed, *traits], self.holders[holder])


def _is_named_again(thing: Mention, things: Sequence[Mention]) -> bool:
    """The first "pozioni" of "le pozioni le tengo io, mettimi 2 pozioni di cura"."""
    later = [each.lot for each in things if each.words.start > thing.words.start and each.lot.count == thing.lot.count]
    is_definite = (
        thing.words.start > 0
        and thing.words.tagged.tokens[thing.words.start - 1].word in thing.words.tagged.words.unspoken
    )
    is_restated = thing.is_held and any(each.name == thing.lot.name for each in later)  # "2 frecce, quindi -2 frecce"
    if (is_definite or is_restated) and any(meant(thing.lot.name, [Item(each.name, 1)]) for each in later):
        return True  # "le 60 monete erano il bottino, aggiungimi 60 monete"
    is_bare = not thing.is_held and thing.words.tokens[0].type != "NUMBER"
    return is_bare and any(each is not thing and each.lot.name.startswith(f"{thing.lot.name} ") for each in things)


def _is_brought_to(thing: Mention) -> bool:
    """ "rimetti le frecce a 20", "gli slot tornano a 3"."""
    lead = thing.apart.start - 1 if thing.apart else -1
    is_near = 0 <= lead - thing.words.end <= 1
    return is_near and whole_text(thing.words.tagged).after(lead).opening("UP_TO") is not None


def _is_about_points(phrase: Phrase) -> bool:
    """ "quegli 11 erano di cura, aggiungili ai PF"."""
    return any(phrase.before(each).type in ("PREP", "AT") for each in phrase.marked("pool"))


def _shape(thing: Mention) -> str:
    count = "apart" if thing.apart else "one" if thing.lot.count == 1 else "counted" if thing.is_counted else "bare"
    return f"{'held' if thing.is_held else 'new'} {count} {'money' if currency(thing.lot.name) else 'goods'}"
