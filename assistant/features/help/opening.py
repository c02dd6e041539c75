"""A table's first words to the assistant: who runs the game, and which game it is."""

from assistant.features.gm.values import Gm
from assistant.features.handbook.given import given_in
from assistant.features.handbook.points import fitting_page
from assistant.features.handbook.values import Question
from assistant.features.help.values import Courtesy, Opening
from assistant.features.notes.values import KeepNote
from assistant.language.phrase import Phrase, is_firm
from assistant.model.intent import InOrder, Intent, Unclear
from assistant.model.requests import D20Check, DiceRoll
from assistant.model.sheet import System


def opening(phrase: Phrase, intent: Intent) -> Intent | None:
    """Only a vacant role is taken amid other words, and never at the cost of a request in the same message."""
    claims = _claims_the_role(phrase) and not phrase.context.has_gm
    if not claims and not (phrase.has("choosing_system") and not phrase.has("explaining", "why")):
        return None
    # The game's name looks like a die.
    is_misread = (
        isinstance(intent, DiceRoll | D20Check)
        and phrase.has("choosing_system")
        and not phrase.holds("SKILL", "MODIFIER")
        and not any(map(is_firm, phrase.chunks))
        and all(
            phrase.marks(dice, "choosing_system") and phrase.quote(dice).replace(" ", "").isalnum()
            for dice in phrase.of("DICE")
        )
    )
    is_an_introduction = claims and phrase.has("greeting", "choosing_system")
    if isinstance(intent, Question) and not is_an_introduction and _asks_something_else(phrase):
        return None
    is_unread = isinstance(intent, Question | Unclear | Courtesy | Gm) or intent.only_looks
    if not (is_misread or is_unread):
        return None
    is_a_pitch = phrase.has("campaign_name") and (claims or phrase.context.is_gm)
    opened = Opening(claims, _system(phrase))
    return InOrder((opened, KeepNote(phrase.text))) if is_a_pitch else opened


def _system(phrase: Phrase) -> System | None:
    given = given_in(phrase.text, phrase.words.lang)
    is_gurps, is_d20 = given.has("gurps"), given.has("d20", "fifth_edition", "older_edition")
    return None if is_gurps == is_d20 or phrase.asks else "gurps" if is_gurps else "d20"


def _claims_the_role(phrase: Phrase) -> bool:
    words = phrase.marked("claims_role")
    if not words:
        return False
    start, _ = phrase.clause_range(words[0])
    is_unreal = phrase.has_between(start, words[0].start, "negation", "supposing", "conditional", "asking")
    return not is_unreal and "?" not in phrase.after(phrase.clause_of(words[-1])[-1]).word


def _asks_something_else(phrase: Phrase) -> bool:
    return phrase.asks and not (
        fitting_page(given_in(phrase.text, phrase.words.lang).terms) == "start" or _ends_with_the_game(phrase)
    )


def _ends_with_the_game(phrase: Phrase) -> bool:
    """ "Can we use d20?" """
    return phrase.marks(phrase.before(phrase.chunks[-1]), "choosing_system") and not phrase.has("asking")
