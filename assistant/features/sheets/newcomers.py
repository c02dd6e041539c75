"""Reads a foe whom the GM describes in a sentence: "aggiungi allo scontro la Mummia, FO 14, DE 9"."""

from collections.abc import Iterator

from assistant.features.sheets.cast_reading import first_entry, is_counted, values_from
from assistant.features.sheets.pasted_reading import is_whole
from assistant.features.sheets.values import WriteSheet
from assistant.features.turns.values import TurnOrder
from assistant.language.frames import Candidate, Frame, addressed_only
from assistant.language.phrase import Phrase
from assistant.model.intent import InOrder
from assistant.model.sheet import Sheet

_LONGEST_NAME = 3
_FEWEST_FIGURES = 3
_NO_NAME = ("joins", "fight", "turn_word", "new_npc", "interjection")


def _described(phrase: Phrase) -> Iterator[Candidate]:
    context, first = phrase.context, first_entry(phrase)
    if not (first and context.is_gm and context.turn_order_runs) or context.is_private or is_counted(phrase):
        return
    words = [each for each in phrase.span(0, first.at) if each.type == "WORD" and not phrase.marks(each, *_NO_NAME)]
    words = [each for each in words if phrase.is_capitalised(each)] or words
    if not 0 < len(words) <= _LONGEST_NAME or words[-1].at - words[0].at >= _LONGEST_NAME:
        return
    name = phrase.quote(*words)
    npc = values_from(phrase, first, name[:1].upper() + name[1:], npc=True)
    if npc and len(npc.sheet.attributes) + len(npc.sheet.traits) >= _FEWEST_FIGURES:
        joining = TurnOrder("add", ((npc.sheet.name, None),))
        yield Candidate("turns.join.new", InOrder((npc, joining)), phrase.chunks)


def _one_more(phrase: Phrase) -> Iterator[Candidate]:
    """ "e anche un ghoul con CA 12, 22 pf": a common noun, and then all that a foe needs."""
    first = first_entry(phrase) if phrase.context.is_gm and not (phrase.context.has_sheet or phrase.asks) else None
    head = phrase.span(0, first.at) if first and not is_counted(phrase) else []
    words = [each for each in head if each.type == "WORD" and not phrase.marks(each, *_NO_NAME)]
    words = [each for each in words if len(each.word) > 1]
    if (
        not (first and 0 < len(words) <= _LONGEST_NAME and words[0].lead == "a")
        or phrase.has("copy")
        or phrase.opens_with("turns_start")
    ):
        return
    name = phrase.quote(*words)
    npc = values_from(phrase, first, name[:1].upper() + name[1:], npc=True)
    if (
        npc
        and (is_whole(npc.sheet) or len(npc.sheet.attributes) >= _FEWEST_FIGURES)
        and not any(each.type == "CHARACTER" for each in head)
    ):
        joins = phrase.has("joins", "fight") and phrase.context.turn_order_runs and not phrase.context.is_private
        joining = TurnOrder("add", ((npc.sheet.name, None),))
        yield Candidate("cast.described", InOrder((npc, joining)) if joins else npc, phrase.chunks)


def _is_an_npc(phrase: Phrase) -> Iterator[Candidate]:
    """ "the Guardian is an NPC, not my character", of a sheet that the GM wrote as their own."""
    names, word = phrase.of("CHARACTER"), phrase.first_marked("npc_word")
    is_said = phrase.is_stated(word) and not (
        phrase.asks or phrase.has_in_clause(word, "negation") or phrase.holds("NUMBER")
    )
    is_own = phrase.context.is_gm and len(names) == 1 and phrase.context.standing(names[0].value) == "own"
    if is_said and is_own and (sheet := phrase.context.sheet_of(names[0].value)):
        yield Candidate("cast.described", WriteSheet(Sheet(sheet.name, sheet.system), npc=True), phrase.chunks)


FRAMES = [
    Frame("cast.described", "CHARACTER npc_word", _is_an_npc, addressed_only, is_exact=True),
    Frame("turns.join.new", "joins fight NUMBER | joins turn_word NUMBER", _described, addressed_only, is_exact=True),
    Frame("cast.described", "TARGET NUMBER | SKILL NUMBER", _one_more, addressed_only, is_exact=True),
]
