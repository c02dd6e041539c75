"""Words passed in private from the GM to a player, or from a player to the GM, on whichever network each is."""

from collections.abc import Iterator
from typing import Any, Literal

from assistant.feature import Feature
from assistant.language.forms import Match
from assistant.language.frames import Candidate, Command, Frame, Reading, addressed_only
from assistant.language.phrase import Phrase, is_firm
from assistant.language.stems import listed
from assistant.language.stretches import Stretch, free_text, whole_text
from assistant.limits import WHISPER_CHARACTERS
from assistant.model.intent import Intent
from assistant.model.names import displayable
from assistant.model.notices import Denied, Puzzled
from assistant.model.result import Result
from assistant.model.text import Span
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import Addressee, find_character, person_named
from assistant.replies.explanation import Explanation
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.storage import chats, people

_LONGEST_ORDER = 7


class Whisper(Intent, frozen=True):
    """With nobody named it is for the GM."""

    text: str
    to: tuple[str, ...] = ()


class Whispered(Result, frozen=True):
    """For the sender."""

    intent = "whisper"
    to: tuple[str, ...]
    place: str
    was_public: bool

    def facts(self) -> dict[str, Any]:
        return {"to": list(self.to)}


class WhisperHeard(Result, frozen=True):
    intent = "whisper"
    text: str
    place: str
    is_from_the_gm: bool


class WhisperRefused(Result, frozen=True):
    intent = "refused"
    cause: Literal["long_whisper", "whisper_to_whom", "whisper_between_players"]

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


def _whisper(intent: Whisper, exchange: Exchange) -> Result:
    exchange.require_person()
    if exchange.gm_id is None:
        return Denied("no_gm")
    if len(intent.text) > WHISPER_CHARACTERS:
        return WhisperRefused("long_whisper")
    named = [_listener(name, exchange) for name in intent.to]
    gm = Addressee(exchange.gm_id, people.names(exchange.db, exchange.table_id).get(exchange.gm_id, ""))
    listeners = {each.person_id: each.name for each in named or [gm] if each.person_id}
    if exchange.is_gm and exchange.gm_id in listeners:
        return WhisperRefused("whisper_to_whom")
    if not exchange.is_gm and set(listeners) != {exchange.gm_id}:
        return WhisperRefused("whisper_between_players")
    place = chats.table_name(exchange.db, exchange.table_id)
    for person_id in listeners:
        exchange.pass_on(person_id, WhisperHeard(intent.text, place, exchange.is_gm))
    return Whispered(tuple(listeners.values()), place, not exchange.incoming.private)


def _listener(name: str, exchange: Exchange) -> Addressee:
    """Whoever plays the character now. The GM speaks for an NPC."""
    named = person_named(exchange, name)
    character = find_character(named.character, exchange) if named.character else None
    person_id = (character.player if character else named.person_id) or exchange.gm_id or 0
    if people.has_left(exchange.db, exchange.table_id, person_id):
        raise Refusal(Puzzled("unknown_player", displayable(name)))
    return Addressee(person_id, named.name)


def _read(match: Match) -> Intent | None:
    text, said = match.rest(), free_text(match)
    has_a_colon = bool(said) and any(token.type == "COLON" for token in match.tagged.tokens[: said.start + 1])
    opening = None if has_a_colon else said.trimmed().opening("THAT")
    is_plain = match.command or match.has("WHISPER", "PRIVATELY")
    # "Tell Jo to roll" is a call.
    is_told = (
        said.trimmed() and not said.trimmed().opening("BIDDING") and match.name("TELL").lower() in listed("SAYING")
    )
    is_told = is_told and not (match.name("TELL").lower() in listed("ASKING") and match.context.is_gm)
    is_private = match.context.is_private or match.has("DIRECT_MESSAGE")
    if not (text and match.addressed and (is_plain or (is_private and (has_a_colon or opening or is_told)))):
        return None
    if not (match.command or has_a_colon or opening) and not match.tagged.labels().isdisjoint(("ROLL", "DICE")):
        return None  # "Whisper the GM a Perception roll" is a secret roll.
    if not (match.command or has_a_colon or opening) and said.trimmed().opening("WHETHER"):
        text = match.text  # "if the key is new" would arrive as half a sentence.
    if opening and not match.command:
        text = match.text[match.tagged.tokens[opening.end - 1].end :].strip()
    match.lead_ins -= {"question"}  # The question mark is the whisper's own.
    return Whisper(text, tuple(part.value for part in match.parts if part.type == "PERSON")) if text else None


def _among_other_words(phrase: Phrase) -> Iterator[Candidate]:
    """Any wording, if all that comes before the colon or the "che" names a listener and asks for privacy."""
    text = whole_text(phrase.tagged)
    colon = next((at for at, token in enumerate(text.tokens) if token.type == "COLON"), None)
    colon = colon or next((each.end for each in text.each("PERSON") if _is_a_comma_at(text, each.end)), None)
    for start, end in [(colon, colon + 1)] if colon else [(each.start, each.end) for each in text.each("THAT")]:
        head, words = text.before(start), text.after(end).rest()
        names = tuple(dict.fromkeys(each.value for each in head.each("PERSON")))
        is_private = phrase.has_between(0, text.tokens[start].start, "confiding")
        is_a_roll = any(map(is_firm, head.chunks(phrase)))
        goes_on = not colon and phrase.has_between(text.tokens[start].start, text.tokens[start].end, "confiding")
        is_told = head.find("TELL") or head.find("WHISPER") or not _may_be_a_secret_roll(phrase)
        is_told = is_told and not any(phrase.marks(each, "amend", "past") for each in head.chunks(phrase))
        has_a_listener = names or head.find("GM")
        if phrase.addressed and words and is_private and is_told and has_a_listener and not (is_a_roll or goes_on):
            yield Candidate("whisper", Whisper(words, names), phrase.chunks)
            return


def _said_last(phrase: Phrase) -> Iterator[Candidate]:
    """ "la chiave è falsa, dillo solo a Giulia"."""
    text = whole_text(phrase.tagged)
    order = next(iter(text.each("TELL_IT")), None)
    rest = text.after(order.end) if order else text.before(0)
    names = tuple(dict.fromkeys(each.value for each in rest.each("PERSON")))
    if order and order.start and phrase.addressed and (names or rest.find("GM")) and len(rest.tokens) <= _LONGEST_ORDER:
        words = phrase.text[: text.tokens[order.start].start].strip(" ,.;:-–(")
        is_private = phrase.context.is_private or phrase.has_between(
            text.tokens[order.start].start, len(phrase.text), "confiding"
        )
        yield from [Candidate("whisper", Whisper(words, names), phrase.chunks)] if words and is_private else ()


def _is_a_comma_at(text: Stretch, at: int) -> bool:
    return [token.type for token in text.after(at).tokens[:1]] == ["COMMA"] and not text.before(at).find("THAT")


def _may_be_a_secret_roll(phrase: Phrase) -> bool:
    return phrase.has("secret", "secretly", "hushed") and phrase.holds("SKILL", "DICE", "MODIFIER", "MEASURE", "ROLL")


def _sent(result: Whispered, writer: Writer, speaker: str) -> Explanation:
    names = writer.listing(result.to)
    if result.was_public:
        sentence = later("🤫 Passed on to {names}. Everyone here has read it too: next time, write to me in private.")
        return Explanation(writer.say(sentence, names=names))
    return Explanation(writer.say("🤫 Passed on to {names}, at {place}.", names=names, place=result.place or "?"))


def _heard(result: WhisperHeard, writer: Writer, speaker: str) -> Explanation:
    heading = writer.say("🤫 *{name}* whispers, at {place}:", name=speaker or "?", place=result.place or "?")
    hint = writer.say("To answer: `/whisper {name}: …`", name="GM" if result.is_from_the_gm else speaker)
    return Explanation(joined([heading, [Span(result.text)], hint]))


_REFUSALS = {
    "long_whisper": later("A whisper can have {limit} characters at most."),
    "whisper_to_whom": later("To which player? Write it like this: `/whisper Mirtilla: the key is a fake`"),
    "whisper_between_players": later("I carry whispers only between the GM and a player."),
}


def _refused(result: WhisperRefused, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_REFUSALS[result.cause], limit=WHISPER_CHARACTERS))


FEATURE = Feature(
    reading=Reading(
        frames=[
            Frame("whisper", "telling_it", _said_last, addressed_only, is_exact=True),
            Frame("whisper", "confiding", _among_other_words, addressed_only, is_exact=True),
        ],
        forms={"whisper": _read},
        commands={"whisper": Command(later("/whisper Mirtilla: the key is a fake"))},
    ),
    actions={Whisper: _whisper},
    wordings=[
        Wording(
            replies={Whispered: _sent, WhisperHeard: _heard, WhisperRefused: _refused},
            help={"campaign": (later("In private: `/whisper Mirtilla: the key is a fake`"),)},
        )
    ],
)
