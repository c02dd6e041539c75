"""Keeps a rules question from being rolled, however much it sounds like a roll or a wound."""

from typing import cast

from assistant.features.combat.values import (
    BookedCheck,
    D20Attack,
    Damage,
    Maneuver,
    PassUp,
    Resistance,
    SetStates,
    StandingOrder,
)
from assistant.features.contests.values import Contest
from assistant.features.first_sheet.values import FirstSheet
from assistant.features.handbook import library
from assistant.features.handbook.answering import Verdict, pointed
from assistant.features.handbook.games import d20_cards, is_said_at_d20, names_d20
from assistant.features.handbook.given import DEFINITION, Given, given_in
from assistant.features.handbook.keywords import read
from assistant.features.handbook.points import fitting_page
from assistant.features.handbook.sums import worked_out
from assistant.features.handbook.values import Question
from assistant.features.help.values import Help, Page
from assistant.features.odds.values import Odds, RangeModifier
from assistant.features.odds.values import Verdict as JudgedRoll
from assistant.features.pools.values import ChangePool
from assistant.features.reaction import Reaction
from assistant.features.sheets.values import ShowState
from assistant.language.phrase import Phrase
from assistant.language.skills import trait_key
from assistant.model.intent import Intent, Unclear
from assistant.model.requests import Check, CheckRoll, D20Check, DiceRoll, Feat, Modifier, Several, SuccessRoll

_SHORTEST_ABOUT_A_FEAT = 12
_DEEDS = (CheckRoll, D20Check, DiceRoll, Several, Contest, ChangePool, Maneuver, SetStates, StandingOrder)
_MOVES_IN_A_FIGHT = (BookedCheck, D20Attack, Damage, Maneuver, PassUp)
_NO_ROLL_TO_JUDGE = ("spells", "shooting", "damage", "reaction", "margin_of_victory", "maneuvers", "healing", "fright")
"""Topics whose two numbers are not a skill and a total."""
_FOR_NEWCOMERS = ("first_steps", "sheet_terms")
_LEVELS_OF_FEATS = ("swimming.level", "climbing.level")
_SUPPOSITIONS = (
    "retreat",
    "stunned",
    "posture",
    "ordinal",
    "further",
    "all_out_defense",
    "cripple",
    "major_wound",
    "death",
)
"""What makes a look at a sheet a question on the rules."""


def asked_after_all(phrase: Phrase, intent: Intent) -> Question | Odds | Help | None:
    """Odds, feats and the like are left alone: they are answers too, with facts of their own."""
    is_unread = intent.is_an_order if isinstance(intent, Question) else isinstance(intent, Unclear)
    is_open = isinstance(intent, Question | Unclear)
    acts = isinstance(intent, _DEEDS)
    if acts and phrase.chunks and _is_an_order(phrase):
        return None
    if asked := _plainly_asked(phrase, intent):
        return asked
    if isinstance(intent, Damage | Resistance) and phrase.context.fight.awaited:
        return None  # "How much damage do I do?" asks for the roll that is due.
    if isinstance(intent, ShowState) and intent.asks_of_states:
        return None  # "Am I still stunned?" is about the sheet.
    before = phrase.context.earlier_questions
    if not (is_open or acts or intent.only_looks or isinstance(intent, JudgedRoll | Feat | RangeModifier)):
        return _corrected_question(phrase) if before else None
    verdict = pointed(phrase.text, read(phrase.text, phrase.words.lang).lang, before)
    given = verdict.given
    if given.has("order", "odds"):
        return None
    roll = _roll_from_the_sheet(given) if is_open and phrase.context.has_sheet else intent
    if isinstance(roll, SuccessRoll | D20Check) and _wants_the_level(verdict, roll):
        return Odds(roll)
    if not verdict.is_pointed or (is_open and not is_unread):
        return None
    if is_unread:
        is_asked = verdict.follows or given.has("inquires") or (verdict.card is not None and given.has("asks"))
    elif acts:
        is_played = phrase.holds("CHARACTER") and not given.has("question_mark")
        is_asked = not is_played and _wants_no_roll(verdict, intent)
    elif isinstance(intent, Feat):
        is_asked = verdict.card in _LEVELS_OF_FEATS or _lacks_its_numbers(phrase, given)
    elif isinstance(intent, RangeModifier):
        is_asked = verdict.card == "spells.distance"
    elif isinstance(intent, JudgedRoll):
        is_asked = verdict.card is not None and library.topic_of(verdict.card) in _NO_ROLL_TO_JUDGE
    else:
        is_asked = verdict.card is not None and given.has(*_SUPPOSITIONS) and (_inquires(given) or given.has("value"))
    return Question(phrase.text, before=before) if is_asked else None


def _plainly_asked(phrase: Phrase, intent: Intent) -> Question | Help | None:
    """How to use the assistant, a newcomer's question, or whether to make a move: asked even when that move is due."""
    if not (phrase.asks or phrase.has("explaining") or isinstance(intent, Question | Unclear)):
        return None
    before = phrase.context.earlier_questions
    verdict = pointed(phrase.text, read(phrase.text, phrase.words.lang).lang, before)
    given = verdict.given
    is_of_a_price = (
        given.has("raising") and given.has("cost", "how_much") and phrase.has("how_much") and phrase.holds("SKILL")
    )
    if is_of_a_price or _asks_a_d20_rule(phrase, intent, given):
        return Question(phrase.text, before=before)
    if verdict.card and library.topic_of(verdict.card) in _FOR_NEWCOMERS and not given.has("odds"):
        is_asked = isinstance(intent, Question | Unclear) or not given.has("order") or given.has(DEFINITION)
        if is_asked and not isinstance(intent, FirstSheet):
            return Question(phrase.text, before=before)
    # Being led to a sheet answers "how do I make one?".
    if (page := fitting_page(given.terms)) and not verdict.follows and not isinstance(intent, FirstSheet):
        return Help(cast(Page, page))
    if isinstance(intent, _MOVES_IN_A_FIGHT) and _only_wonders(phrase, given):
        return Question(phrase.text, before=before)
    return None


def _asks_a_d20_rule(phrase: Phrase, intent: Intent, given: Given) -> bool:
    """ "How do death saves work?" rolls none, and "what does a long rest do?" heals nobody."""
    if given.has("order", "odds", "asks_state", "dice_code") or isinstance(intent, FirstSheet):
        return False
    if isinstance(intent, Feat):
        # Its sums are those of GURPS.
        return given.has("question_mark") and not given.has("gurps", "#st", "#move") and is_said_at_d20(phrase)
    if isinstance(intent, Question | Unclear):
        is_asked = given.has("asks")
    elif intent.only_looks:
        is_asked = given.has("asks_leave", "weighs_up", "my_options") or (given.has("defines") and not given.has("own"))
    else:
        is_due = isinstance(intent, Damage | Resistance) and bool(phrase.context.fight.awaited)
        is_asked = not is_due and given.has("wants_rule") and given.has("inquires", "how", "weighs_up")
    return is_asked and bool(d20_cards(given)) and (names_d20(given) or is_said_at_d20(phrase))


def _only_wonders(phrase: Phrase, given: Given) -> bool:
    """ "Can I parry?" wonders. "Can I roll my Parry?" and "I parry. Can I go next?" ask for the roll."""
    sentences = [each for each in phrase.of("STOP") if each.at < phrase.chunks[-1].at and "?" not in each.word]
    last = given_in(phrase.text[sentences[-1].end :], phrase.words.lang) if sentences else given
    has_acted = given.has("defense", "attack") and not last.has("defense", "attack")
    is_for_dice = given.has("order", "roll") and not given.has("weighs_up")
    return last.has("asks_leave", "weighs_up") and last.has("question_mark") and not (has_acted or is_for_dice)


def _is_an_order(phrase: Phrase) -> bool:
    """It opens with the verb, ends with a figure or a name, and asks nothing."""
    first, last = phrase.chunks[0], phrase.chunks[-1]
    is_begun = (first.type == "ROLL" and first.value == "now") or (
        phrase.marks(first, "attack") and phrase.holds("CHARACTER")
    )
    return is_begun and last.type in ("MODIFIER", "CHARACTER") and not phrase.asks and not phrase.has("explaining")


def _corrected_question(phrase: Phrase) -> Question | None:
    """Straight after a question, "sorry, I meant ST 15" changes neither a roll nor a sheet."""
    before = phrase.context.earlier_questions
    verdict = pointed(phrase.text, read(phrase.text, phrase.words.lang).lang, before)
    return Question(phrase.text, before=before) if verdict.amends and verdict.given.has("corrects") else None


def _roll_from_the_sheet(given: Given) -> SuccessRoll | None:
    modifiers = tuple(map(Modifier, given.modifiers({})))
    return (
        SuccessRoll(Check(given.skill.strip("? "), trait_key(given.skill), modifiers=modifiers))
        if given.skill
        else None
    )


def _wants_the_level(verdict: Verdict, roll: SuccessRoll | D20Check) -> bool:
    """Where no card can say what to roll against, the odds do, from the sheet and the scene."""
    given = verdict.given
    if (
        not given.has("target_number")
        or given.has("often")
        or (isinstance(roll, SuccessRoll) and roll.check.thrown is not None)
    ):
        return False
    return verdict.card is None or (verdict.card == "effective_skill.basics" and not worked_out(verdict.card, given))


def _wants_no_roll(verdict: Verdict, intent: Intent) -> bool:
    given = verdict.given
    if isinstance(intent, DiceRoll) and given.has("dice_code") and verdict.card != "strength_damage.basics":
        return False
    if isinstance(intent, Reaction) and not (given.has("#rolled") or verdict.follows):
        return False  # "How does the queen take it?" asks for the roll.
    if verdict.follows:
        return given.has("inquires", "question_mark") or verdict.amends
    has_no_dice = type(intent) in (DiceRoll, D20Check) and not given.has(
        "dice_code", "d20", "#modifier", "armor_class", "dc", "save"
    )
    return _inquires(given) or (given.has("question_mark") and (has_no_dice or given.has("disputes")))


def _inquires(given: Given) -> bool:
    is_about_a_rule = given.has("may", "modifier", "multiplier", "percentile") and not given.has("#skill")
    return given.has("inquires", "target_number") or (given.has("question_mark") and is_about_a_rule)


def _lacks_its_numbers(phrase: Phrase, given: Given) -> bool:
    """A feat would answer a question on its rule or formula by asking for a Move that has no bearing on it."""
    has_numbers = phrase.context.has_sheet or given.has("#move", "#st", "#skill", "#lift", "#hp", "#kg", "#metres")
    is_about_the_rule = given.length >= _SHORTEST_ABOUT_A_FEAT and given.has("inquires", "question_mark")
    return not has_numbers and (is_about_the_rule or given.has("calculate"))
