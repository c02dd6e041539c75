"""Reads calls for help, greetings and thanks."""

from collections.abc import Sequence

from assistant.features.help.opening import opening
from assistant.features.help.values import Courtesy, Help
from assistant.language.frames import Command, Reading, SetPhrase
from assistant.language.phrase import Phrase
from assistant.model.intent import Intent
from assistant.model.names import fold
from assistant.replies.writer import later

_LONGEST_COURTESY = 4


def _opens_the_private_chat(phrase: Phrase) -> bool:
    """ "hi, opening this for the secret stuff": a greeting, and nothing that is asked or counted."""
    is_a_greeting = bool(phrase.chunks) and (phrase.marks(phrase.chunks[0], "greeting") or phrase.has("send_here"))
    names_a_character = any(fold(each.value) in phrase.context.characters for each in phrase.of("CHARACTER"))
    is_more = phrase.asks or names_a_character or phrase.holds("NUMBER", "SKILL", "DICE")
    return is_a_greeting and phrase.context.is_private and not is_more


def _courtesy(phrase: Phrase, options: Sequence[str], seems_a_request: bool) -> Intent | None:
    if phrase.has("newcomer") and not (phrase.command or phrase.asks or phrase.holds("NUMBER", "DICE", "SKILL")):
        return Help()
    if _opens_the_private_chat(phrase):
        return Courtesy("greeting")
    said = [chunk for chunk in phrase.chunks if not phrase.marks(chunk, "thanks", "greeting")]
    others = [word for word in said if word.type == "WORD" and not phrase.marks(word, "interjection")]
    is_about_the_game = any(
        chunk.type in ("NUMBER", "DICE", "SKILL", "ROLL") or phrase.marks(chunk, "asking", "explaining")
        for chunk in said
    )
    if phrase.command or is_about_the_game or len(said) > _LONGEST_COURTESY or len(others) > 1:
        return None
    if phrase.has("thanks") and not phrase.asks:
        return Courtesy("thanks")
    return Courtesy("greeting") if phrase.has("greeting") or not phrase.chunks else None


READING = Reading(
    forms={"help_page": lambda match: Help(match.value("PAGE")) if match.addressed else None},
    phrases={"help": SetPhrase(Help())},
    commands={
        "help": Command(later("/help rolls"), later("What I can do, by example"), alone="help"),
        "start": Command(later("/start"), alone="help"),
    },
    otherwise=_courtesy,
    overrules=opening,
)
