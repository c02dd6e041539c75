"""Chooses which kind of request an addressed message is. None leaves it to the handbook."""

from functools import partial

from assistant.features.contests.values import Contest
from assistant.features.feats.values import StrengthDamage
from assistant.language.game.decide.feats import read_lookup
from assistant.language.game.decide.mood import Order, order_in
from assistant.language.game.decide.plain_orders import takers
from assistant.language.game.decide.questions import only_asks, subject_of
from assistant.language.game.decide.rolls import read_rolls
from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.checks import LOWEST_LEVEL, ReadCheck
from assistant.language.game.read.contests import read_contest
from assistant.language.game.read.levels import HIGHEST_USUAL_LEVEL, LOWEST_USUAL_LEVEL, Evidence
from assistant.language.game.read.odds import read_odds, read_verdict
from assistant.language.game.read.rolls import Roll
from assistant.language.game.read.sides import CONTEST_CUES, NAMED_CONTESTS, opposes_two_sides, side_levels
from assistant.model.intent import Unclear
from assistant.model.requests import Request

_FEW_WORDS = 4


def read_commanded(phrase: Phrase) -> Request | None:
    """After a command such as /tira, which stands for the verb."""
    return _contest(phrase, ordered=True) or read_lookup(phrase, ordered=True) or read_rolls(phrase, lambda *_: True)


def read_addressed(phrase: Phrase) -> Request | None:
    order = order_in(phrase)
    if phrase.has("odds") and _wants_odds(phrase, order):
        return read_odds(phrase) or read_lookup(phrase, ordered=False)
    if contest := _contest(phrase, ordered=bool(order.firm or (order.verbs and not phrase.asks))):
        return contest
    if lookup := read_lookup(phrase, ordered=order.is_for_a_skill(phrase)):
        return lookup
    if _wants_a_verdict(phrase, order) and (verdict := read_verdict(phrase)):
        return verdict
    if phrase.has(*NAMED_CONTESTS) or only_asks(phrase, order):
        return None
    try:
        return read_rolls(phrase, partial(_is_wanted, phrase, order))
    except Doubt:
        # Without any sign of a roll, a stray number is only part of a question.
        if subject_of(phrase) or phrase.holds("MODIFIER", "UNSIGNED") or (order.firm and phrase.holds("SKILL")):
            raise
        return None


def _wants_odds(phrase: Phrase, order: Order) -> bool:
    """Beside a firm order the word may be story: "poche probabilità, ma tiro Spada 9"."""
    ends_in_a_question = phrase.is_questioned(phrase.chunks[-1]) and not phrase.has("requesting")
    numbers = phrase.of("NUMBER")
    asked_instead = bool(order.firm and numbers) and phrase.has_between(order.firm[-1].end, numbers[0].start, "odds")
    return not order.firm or phrase.has("asking") or ends_in_a_question or asked_instead


def _wants_a_verdict(phrase: Phrase, order: Order) -> bool:
    about_a_result = phrase.has("critical", "margin")
    return (about_a_result and phrase.asks) if order.firm else (about_a_result or phrase.asks)


def _contest(phrase: Phrase, *, ordered: bool) -> Contest | None:
    named = phrase.has(*CONTEST_CUES)
    if not named and not opposes_two_sides(phrase):
        return None
    levels = side_levels(phrase)
    supposed = any(phrase.has_in_clause(level, "supposing") and phrase.is_questioned(level) for level in levels)
    if not ordered and (
        (supposed and phrase.has("asking", "either")) or phrase.has("explaining", "margin", "rolled_already")
    ):
        return None
    if len(levels) < 2 and phrase.asks and not phrase.has("both", "requesting"):
        return None
    if not named and not phrase.holds("SKILL", "WORD", "CHARACTER"):
        raise Doubt(Unclear("contest_kind", phrase.quote(*phrase.chunks)))
    contest = read_contest(phrase)
    if (
        not contest
        and (levels or (phrase.holds("CHARACTER") and not phrase.asks))
        and phrase.has(*NAMED_CONTESTS)
        and not phrase.has("asking", "supposing")
    ):
        raise Doubt(Unclear("contest_sides", phrase.quote_around((levels or phrase.of("CHARACTER"))[0])))
    return contest


def _is_wanted(phrase: Phrase, order: Order, part: Phrase, roll: Roll, read: ReadCheck | None) -> bool:
    """The less a message holds of a roll, the fewer other words it may have."""
    if read is not None:
        return _level_is_meant(phrase, order, read) if read.level else _name_is_meant(phrase, order, read)
    if isinstance(roll, StrengthDamage):
        return bool(order.verbs) or (len(phrase.of("WORD")) <= _FEW_WORDS and phrase.context.has_sheet)
    return bool(order.verbs) or part.holds("DICE", "MODIFIER", "NUMBER") or not phrase.holds("WORD")


def _level_is_meant(phrase: Phrase, order: Order, read: ReadCheck) -> bool:
    if order.firm or read.known or read.check.hyphenated:
        return True
    lowest = LOWEST_LEVEL if read.check.modifiers or read.evidence == Evidence.AIMED else LOWEST_USUAL_LEVEL
    if not lowest <= (read.check.level or 0) <= HIGHEST_USUAL_LEVEL:
        return False
    stands_alone = (
        bool(read.name)
        and phrase.clause_of(read.name[0]) == [*read.name, read.level]
        and phrase.is_capitalised(read.name[0])
    )
    curt = read.evidence == Evidence.NAMED and (stands_alone or len(phrase.of("WORD")) <= _FEW_WORDS)
    requested = bool(order.verbs and read.name) or (phrase.has("requesting") and phrase.holds("DIE"))
    return curt or requested or read.evidence >= Evidence.AIMED or bool(read.check.modifiers)


def _name_is_meant(phrase: Phrase, order: Order, read: ReadCheck) -> bool:
    """ "tiro Katana al buio" asks for a level; "valutazione dell'azione, ripasso veloce" does not."""
    words, name = len(phrase.of("WORD")), read.name[0]
    if read.known:
        could_be_rolled = bool(takers(phrase, order.verbs, name) or read.check.modifiers) or phrase.context.has_sheet
        return (
            bool(takers(phrase, order.firm, name))
            or (phrase.has("requesting") and phrase.holds("ROLL", "DIE"))
            or words <= bool(order.firm)
            or (could_be_rolled and words < _FEW_WORDS + bool(order.verbs))
        )
    is_all_that_is_said = (
        name.clause == phrase.chunks[-1].clause and phrase.before(name).type != "OF" and not phrase.asks
    )
    plain = is_all_that_is_said or bool(read.check.modifiers) or phrase.has("requesting") or phrase.is_capitalised(name)
    return bool(takers(phrase, order.firm, name)) and words <= _FEW_WORDS and plain and not phrase.marks(name, "again")
