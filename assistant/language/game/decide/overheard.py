"""Reads a message that was not addressed to the assistant, if it plainly asks for a roll now."""

from functools import partial

from assistant.language.game.decide.feats import named_feat, read_lookup
from assistant.language.game.decide.mood import Order, order_in
from assistant.language.game.decide.plain_orders import is_notation, orders_check, orders_d20, orders_dice
from assistant.language.game.decide.rolls import read_rolls
from assistant.language.game.decide.talk import is_quoted
from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import Phrase, label_of
from assistant.language.game.read.checks import ReadCheck
from assistant.language.game.read.contests import read_contest
from assistant.language.game.read.levels import Evidence, best_level
from assistant.language.game.read.rolls import Roll
from assistant.language.game.read.sides import CONTEST_CUES, NAMED_CONTESTS, opposes_two_sides, side_levels
from assistant.model.requests import D20Check, Feat, Request

_FEW_CHUNKS = 6
_FEW_WORDS = 4


def read_overheard(phrase: Phrase) -> Request | None:
    order = order_in(phrase)
    if phrase.has("odds") and phrase.has("asking"):
        return None
    if _declares_a_contest(phrase, order) and (contest := read_contest(phrase)):
        return contest
    if phrase.has(*NAMED_CONTESTS):
        return None
    if phrase.has("feat:act") and (_orders_a_feat(phrase, order) if order.firm else _declares_a_feat(phrase)):
        feat = read_lookup(phrase, ordered=order.is_for_a_skill(phrase))
        if isinstance(feat, Feat) and feat.played:
            return feat
    if _stakes_dice_on_a_hit(phrase):
        return read_rolls(phrase, lambda *_: True)
    if not order.verbs and not is_notation(phrase):
        return None
    try:
        return read_rolls(phrase, partial(_is_wanted, phrase, order))
    except Doubt:
        if _is_worth_a_question(phrase, order):
            raise
        return None


def _is_wanted(phrase: Phrase, order: Order, part: Phrase, roll: Roll, read: ReadCheck | None) -> bool:
    if part.holds("DICE") and (is_notation(phrase) or orders_dice(phrase, order)):
        return True
    if read is not None:
        return orders_check(phrase, order, read)
    if part.holds("DICE"):
        return False
    if isinstance(roll, D20Check):
        return orders_d20(phrase, order, roll)
    return bool(order.firm) and len(phrase.chunks) <= _FEW_CHUNKS and phrase.context.has_sheet  # "tiro i danni"


def _stakes_dice_on_a_hit(phrase: Phrase) -> bool:
    """ "Spada 14, se colpisco 2d+1" needs no verb."""
    staked = any(then.value == "success" and phrase.after(then).type == "DICE" for then in phrase.of("THEN"))
    return staked and phrase.chunks[0].type == "SKILL" and not phrase.asks


def _is_worth_a_question(phrase: Phrase, order: Order) -> bool:
    """A doubt interrupts the table only over what is plainly a roll."""
    if phrase.holds("DICE"):
        return is_notation(phrase) or orders_dice(phrase, order)
    skilled = best_level(phrase)[1] == Evidence.SKILLED
    return bool(order.firm) and (skilled or (phrase.holds("MODIFIER") and phrase.holds("NUMBER")))


def _declares_a_contest(phrase: Phrase, order: Order) -> bool:
    if not phrase.has(*CONTEST_CUES):
        only_game_words = len(phrase.of("CHARACTER")) > 1 and not phrase.holds("WORD", "LINK") and not phrase.asks
        return (bool(order.firm) or only_game_words) and phrase.holds("SKILL") and opposes_two_sides(phrase)
    levels = side_levels(phrase)
    if len(levels) < 2 and not phrase.holds("CHARACTER") and not (levels and phrase.has("both")):
        return False
    name = [chunk for chunk in phrase.chunks if phrase.marks(chunk, *CONTEST_CUES)][-1]
    if is_quoted(phrase, name):
        return False
    opening, end = phrase.clause_range(name)
    end = max([end, *(level.end for level in levels)])
    if (
        phrase.has_between(opening, name.start, "negation", "refusing")
        or phrase.has_between(0, name.start, "quoting")
        or phrase.has("reported")
    ):
        return False
    only_talk = phrase.has_between(opening, name.start, "supposing", "asking")
    if not order.firm and (only_talk or phrase.has_between(opening, end, "past", "another_time")):
        return False
    if phrase.has("quick", "regular"):
        return not (phrase.has("explaining", "odds") and phrase.asks)
    # "confronto" and "braccio di ferro" are also everyday words.
    staged = phrase.has("of_strength") and (bool(order.verbs) or phrase.holds("AGAINST"))
    return staged or phrase.holds("SKILL", "CHARACTER")


def _orders_a_feat(phrase: Phrase, order: Order) -> bool:
    """ "tiro segreto nuoto per 10 minuti"."""
    return bool(named_feat(phrase)) and phrase.has_in_clause(order.firm[0], "feat:act")


def _declares_a_feat(phrase: Phrase) -> bool:
    """With game statistics; or, from a character, as all that the message says: "nuoto per 5 minuti"."""
    if not phrase.holds("MEASURE") or phrase.has("past", "another_time", "supposing", "negation"):
        return False
    if any(
        n.label and (label_of(n) == "SKILL" or n.label.value in ("move", "basic_lift")) for n in phrase.of("NUMBER")
    ):
        return True
    named = phrase.chunks[0].type == "CHARACTER"
    verb = phrase.after(phrase.chunks[0]) if named else phrase.chunks[0]
    curt = len(phrase.of("WORD")) <= _FEW_WORDS and phrase.chunks[-1].clause == verb.clause
    # "corro 10 minuti a prendere le pizze" goes on past its measure.
    ends_there = phrase.after(phrase.of("MEASURE")[-1], ("STOP",)).type == "EDGE" and not phrase.has("errand")
    return curt and ends_there and phrase.marks(verb, "feat:act") and (named or phrase.context.has_sheet)
