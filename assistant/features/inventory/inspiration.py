"""Reads the GM's gift of inspiration, which is kept like any other thing."""

from collections.abc import Iterator

from assistant.features.inventory.values import ChangeItems, Holder, Lot, ShareItems
from assistant.language.frames import Candidate, Frame, from_the_gm, listed_together, named_subjects
from assistant.language.phrase import Phrase
from assistant.model.intent import InOrder, Intent


def _granted(phrase: Phrase) -> Iterator[Candidate]:
    word = phrase.first_marked("inspiration")
    is_spent = phrase.has("cost", "erase", "supposing", "again", "advantage", "past") and not phrase.has("lend")
    is_rolled = phrase.holds("NUMBER", "DICE") or any(
        phrase.before(each).type not in ("PREP", "OF") for each in phrase.of("SKILL")
    )
    if not phrase.context.is_gm or not phrase.is_stated(word) or is_spent or is_rolled:
        return
    lots = (Lot(phrase.words.spelling("cues", "inspiration"), 1),)
    players = [each for each in named_subjects(phrase) if each.standing == "player"]
    # In "a Ilda per aver salvato Liriel" only the first has earned it.
    gifts: list[Intent] = [
        ChangeItems(Holder(each.who), lots) for each in listed_together(phrase, players) or players[:1]
    ]
    to_all: list[Intent] = [ShareItems(None, lots, each=True)] * phrase.has("everyone")
    if intents := tuple(gifts or to_all):
        yield Candidate("change.goods.gain", InOrder(intents) if intents[1:] else intents[0], phrase.chunks)


FRAME = Frame("change.goods.inspiration", "inspiration", _granted, from_the_gm, is_exact=True)
