"""What to make of an addressed message that asks for no roll."""

from assistant.features.handbook.values import Question
from assistant.features.help.values import Courtesy
from assistant.language.game.decide.feats import named_feat
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.contests import contest_kind
from assistant.language.game.read.sides import CONTEST_CUES
from assistant.model.intent import Intent, Unclear

_LONGEST_COURTESY = 4


def read_non_request(phrase: Phrase, *, commanded: bool) -> Intent:
    only_a_verb_or_number = phrase.holds("ROLL", "NUMBER") and not phrase.holds("WORD", "SKILL", "STAT", "TARGET")
    if commanded or (only_a_verb_or_number and not phrase.asks):
        return Unclear("what_to_roll", phrase.quote(*phrase.chunks))
    about_the_game = phrase.holds("NUMBER", "DICE", "SKILL") or phrase.has("asking", "explaining")
    others = [word for word in phrase.of("WORD") if not phrase.marks(word, "thanks", "greeting", "interjection")]
    if len(phrase.chunks) <= _LONGEST_COURTESY and len(others) <= 1 and not about_the_game:
        if phrase.has("thanks") and not phrase.asks:
            return Courtesy("thanks")
        if phrase.has("greeting") or not phrase.chunks:
            return Courtesy("greeting")
    return Question(phrase.text, _nearest_kind(phrase))


def _nearest_kind(phrase: Phrase) -> str:
    if phrase.has("odds"):
        return "odds"
    if phrase.has(*CONTEST_CUES):
        return f"{contest_kind(phrase)}_contest"
    if phrase.holds("TARGET") or phrase.has("d20"):
        return "d20_check"
    if phrase.holds("DICE", "DIE"):
        return "dice"
    return named_feat(phrase) or ("success_roll" if phrase.holds("ROLL", "SKILL") else "")
