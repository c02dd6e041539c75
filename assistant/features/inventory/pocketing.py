"""Reads a player's taking of a thing that the GM has just spoken of: "mi metto in tasca la chiave"."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.features.inventory.listings import thing_at, with_the_listed
from assistant.features.inventory.mentions import deeds, mentions
from assistant.features.inventory.naming import currency, meant
from assistant.features.inventory.values import OWN, PARTY, ChangeItems, GiveItems, Lot
from assistant.language.frames import Candidate, Frame
from assistant.language.phrase import Phrase
from assistant.language.stems import stems
from assistant.language.stretches import whole_text
from assistant.model.context import Context
from assistant.model.names import fold

_UNREAL = ("supposing", "conditional", "planning", "later", "negation", "joking", "quoted", "past", "habit")
_MOST_THINGS = 3


def _pocketed(phrase: Phrase) -> Iterator[Candidate]:
    context, words = phrase.context, phrase.marked("pockets")
    sentence = phrase.sentence_of(words[0]) if words else phrase
    is_anothers = any(
        context.standing(each.value) != "own" and phrase.before(each).type != "OF" for each in sentence.of("CHARACTER")
    )
    if not words or sentence.asks or sentence.has(*_UNREAL) or is_anothers or phrase.holds("DICE", "MODIFIER"):
        return
    if any(each.value != "weak" for each in phrase.of("ROLL") if each not in words):
        return
    lots, sheet = _lots(sentence), context.sheet_of()
    if not (sheet and 0 < len(lots) <= _MOST_THINGS) or any(meant(each.name, sheet.items) for each in lots):
        return
    if all(len(meant(each.name, context.stash)) == 1 for each in lots):
        yield Candidate("change.goods.take", GiveItems(PARTY, OWN, tuple(lots)), phrase.chunks)
    elif all(_is_in_the_story(each.name, phrase) for each in lots):
        yield Candidate("change.goods.gain", ChangeItems(OWN, tuple(lots)), phrase.chunks)


def _lots(sentence: Phrase) -> list[Lot]:
    """Money with no figure is the GM's to count."""
    whole = whole_text(sentence.tagged)
    first = sum(each.end <= sentence.before(sentence.chunks[0]).end for each in whole.tokens)
    text = whole.after(first).before(sum(each.start < sentence.chunks[-1].end for each in whole.tokens))
    things = with_the_listed(mentions(text, sentence.context.stash, with_new=True), text, True)
    fronted = text.before(sum(each.end <= sentence.cues["pockets"][0][0] for each in whole.tokens))
    if not things and fronted and fronted.tokens[0].word in whole.tagged.words.unspoken:
        things = list(filter(None, [thing_at(fronted)]))  # "l'anello me lo prendo io"
    is_only_taken = all(each.kind in ("take", "gain", "stow", "add") for each in deeds(text))
    is_counted = all(each.words.tokens[0].type == "NUMBER" for each in things if currency(each.lot.name))
    return [replace(each.lot, count=each.lot.count or 1) for each in things if is_only_taken and is_counted]


def _is_in_the_story(name: str, phrase: Phrase) -> bool:
    """Or is what a foe fought with."""
    foes = filter(None, (phrase.context.sheet_of(each.value) for each in phrase.of("CHARACTER")))
    told = [
        *phrase.context.story,
        *(weapon.name for sheet in foes if sheet.is_("dead", "unconscious") for weapon in sheet.weapons),
    ]
    known = {stem for line in told for word in fold(line).split() for stem in stems(word)}
    words = fold(name).split()
    return bool(words) and not known.isdisjoint(stems(words[0]) | stems(words[-1]))


def _is_a_player(table: Context) -> bool:
    return table.has_sheet and table.has_gm and not table.is_gm and not table.turn_order_runs


FRAME = Frame("change.goods.pocketed", "pockets", _pocketed, _is_a_player, is_exact=True)
