"""Reads lists and draws. Without a command, a draw is taken only for a list that the table has."""

import re
from collections.abc import Iterator

from assistant.features.lists.rows import is_numbered
from assistant.features.lists.values import DeleteList, Draw, KeepList, ShowList
from assistant.language.forms import Match, bare
from assistant.language.frames import Candidate, Command, Frame, Reading, SetPhrase, addressed_only, in_play
from assistant.language.phrase import Phrase, is_firm
from assistant.language.rolls import is_secret
from assistant.language.stems import stems
from assistant.language.stretches import free_text, whole_text
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import InOrder, Intent
from assistant.model.names import fold
from assistant.model.requests import Secret
from assistant.replies.writer import later

_NAME_END = re.compile(r"[:\n]")
# The rows' own numbers say which dice they take.
_DICE_AFTER_A_NAME = re.compile(r"(?<=\S) \(?\d{0,2}d(?:\d+|%)\)?$", re.IGNORECASE)


def _is_known(name: str, match: Match) -> bool:
    return fold(name) in match.context.lists


def _list(match: Match) -> Intent | None:
    heading, *body = _NAME_END.split(match.rest(), maxsplit=1)
    said = free_text(match)
    if not body and match.has("NEW", "STORE") and (listing := said.find("HOLDING")):
        heading, body = said.before(listing.start).text, [said.after(listing.end).rest()]
    name, text = _DICE_AFTER_A_NAME.sub("", bare(heading)), body[0].strip() if body else ""
    if not text:
        return ShowList(name) if match.command or (match.addressed and _is_known(name, match)) else None
    match.lead_ins -= {"question"}  # The question mark is the last row's own.
    is_marked = match.has("NEW", "STORE") + is_numbered(text)
    is_meant = match.command or (match.addressed and is_marked) or (match.context.is_gm and is_marked > 1)
    return KeepList(name, text) if is_meant else None


def _delete(match: Match) -> Intent | None:
    name = match.name("TEXT")
    return DeleteList(name) if match.command == "list" or _is_known(name, match) else None


def _draw(match: Match) -> Intent | None:
    if not (match.addressed or match.has("RANDOM_LIST", "DRAW_FROM")):
        return None
    whole = free_text(match)
    secret = match.command == "secret" or match.has("UNSEEN")
    for name in (_with_its_first_words(match), whole.trimmed().text):
        if _is_known(name, match):
            return Secret(Draw(name)) if secret else Draw(name)
    is_an_order = match.addressed and match.has("DRAW") and match.has("RANDOM_LIST", "DRAW_FROM")
    if match.command == "draw" or (is_an_order and "list_name" not in match.tagged.cues):
        return Secret(Draw(match.name("TEXT"))) if secret else Draw(match.name("TEXT"))
    return None


def _with_its_first_words(match: Match) -> str:
    """A list may be called "tabella del meteo", or "i lupi"."""
    word, text = match.find("RANDOM_LIST"), match.find("TEXT")
    whole = match.text[word.start : text.end] if word and text and word.start < text.start else ""
    return bare(whole) if _is_known(whole, match) else match.name("TEXT")


def _among_other_words(phrase: Phrase) -> Iterator[Candidate]:
    wanted = frozenset[str]().union(*map(stems, fold(phrase.text).split()))
    named = [key for key in phrase.context.lists if all(stems(word) & wanted for word in key.split())]
    ends = {key: stems(key.split()[0]) | stems(key.split()[-1]) for key in phrase.context.lists}
    near = [key for key in ends if phrase.addressed and ends[key] & wanted]
    named = named or near * (len(near) == 1 and phrase.has("drawing", "list_word"))
    used = [*phrase.marked("list_name"), *phrase.marked("list_word", "drawing"), *phrase.of("ROLL")] or phrase.chunks
    for name in sorted(named, key=lambda key: (-len(key), key))[:1]:
        traits = [
            f"list said {phrase.has('list_word')}",
            f"drawn {phrase.has('drawing')} {any(map(is_firm, phrase.chunks))}",
        ]
        has_figures = any(token.word[0].isdecimal() for token in phrase.tagged.tokens)
        if (phrase.has("drawing") or phrase.holds("ROLL")) and (
            not has_figures or phrase.has("list_word") or phrase.measures("times")
        ):
            times = phrase.measures("times")
            count = min(int(times[0].value[1]) if times else 1 + phrase.has("twice"), ROLLS_PER_MESSAGE)
            draws = InOrder((Draw(name),) * count) if count > 1 and not is_secret(phrase) else Draw(name)
            yield Candidate("draw", draws, [*used, *times], traits, command=f"draw {name}")
        yield Candidate("look.list", ShowList(name), used, traits, command=f"list {name}")


def _numbered_rows(phrase: Phrase) -> Iterator[Candidate]:
    """A new list, whatever words lead up to its name."""
    text = whole_text(phrase.tagged)
    word = text.find("RANDOM_LIST")
    if word and phrase.addressed:
        called = text.after(word.end).trimmed().opening("ENTITLED")
        heading, *body = _NAME_END.split(text.after((called or word).end).rest(), maxsplit=1)
        name = bare(heading) or text.before(word.start).after(max(word.start - 1, 0)).text
        if name and body and is_numbered(body[0].strip()):
            yield Candidate("list.keep", KeepList(name, body[0].strip()), phrase.chunks)


READING = Reading(
    frames=[
        Frame("list.keep", "list_word", _numbered_rows, addressed_only, is_exact=True),
        Frame("draw", "list_name", _among_other_words, in_play),
    ],
    forms={"keep_list": _list, "delete_list": _delete, "draw": _draw},
    phrases={"lists": SetPhrase(ShowList())},
    commands={
        "list": Command(later("/list encounters: 1-3 wolves; 4-6 bandits"), alone="lists"),
        "draw": Command(later("/draw encounters"), alone="lists"),
    },
)
