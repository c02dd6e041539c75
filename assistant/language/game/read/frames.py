"""What a request is wrapped in at a table: secrecy, the whole party, a call to a player."""

from msgspec.structs import replace

from assistant.language.game.phrase import BREAKS, Phrase
from assistant.language.game.read.naming import says_secret
from assistant.language.scanner import Token
from assistant.model.intent import Intent
from assistant.model.requests import CallForRoll, D20Check, PartyRoll, Request, Secret, SuccessRoll


def framed(phrase: Phrase, request: Request) -> Intent:
    if not phrase.cues and not phrase.holds("COMMA", "CHARACTER"):
        return request
    secret = _is_secret(phrase)
    inner: Request | PartyRoll = request
    if isinstance(request, SuccessRoll | D20Check) and _needs_a_sheet(request):
        called = _called(phrase)
        if group := _named_together(phrase):
            inner = PartyRoll(_for(request, ""), who=group)
        elif _is_for_everyone(phrase):
            inner = PartyRoll(_for(request, ""))
        elif called and not secret:
            return CallForRoll(called, _for(request, ""))
        elif who := called or _stranger(phrase):
            inner = _for(request, who)
    return Secret(inner) if secret else inner


def _needs_a_sheet(request: SuccessRoll | D20Check) -> bool:
    return request.check.level is None if isinstance(request, SuccessRoll) else bool(request.key)


def _for(request: SuccessRoll | D20Check, who: str) -> SuccessRoll | D20Check:
    if isinstance(request, D20Check):
        return replace(request, who=who)
    notes = tuple(note for note in request.check.notes if not (who and note.endswith(who)))
    return SuccessRoll(replace(request.check, who=who, notes=notes))


def _named_together(phrase: Phrase) -> tuple[str, ...]:
    """ "Nives e Orso, tirate Percezione", "tiro Vista per Nives e Orso"."""
    characters = phrase.of("CHARACTER")
    listed = [
        c for c in characters if {phrase.before(c, ("AND", "COMMA")), phrase.after(c, ("AND", "COMMA"))} & {*characters}
    ]
    return tuple(character.value for character in listed)


def _is_for_everyone(phrase: Phrase) -> bool:
    first, last = phrase.chunks[0], phrase.chunks[-1]
    at_an_end = phrase.marks(first, "everyone") or (
        phrase.marks(last, "everyone") and phrase.before(last).type != "WORD"
    )
    return at_an_end or any(phrase.has_in_clause(verb, "everyone") for verb in phrase.of("ROLL"))


def _is_secret(phrase: Phrase) -> bool:
    """ "tiro segreto", "secret Perception roll", "... in segreto"; not "cerco un passaggio segreto, tiro Vista"."""
    if phrase.has("hushed") or not phrase.has("secret", "secretly"):
        return phrase.has("hushed")
    for verb in phrase.of("ROLL"):
        neighbours = (phrase.after(verb, ("OF", "OPEN")), phrase.before(verb, ("SKILL",)))
        if any(says_secret(phrase, chunk) for chunk in neighbours) or phrase.has_in_clause(verb, "secretly"):
            return True
    words = [chunk for chunk in phrase.chunks if chunk.type not in BREAKS and chunk.type != "OF"]
    # At either end of the message the word stands for itself, unless it describes the word beside it.
    opens = phrase.marks(words[0], "secret", "secretly") and phrase.after(words[0]).type != "WORD"
    closes = phrase.marks(words[-1], "secret") and phrase.before(words[-1], ("OF",)).type != "WORD"
    return (
        opens or closes or phrase.marks(words[-1], "secretly") or (phrase.has("secretly") and not phrase.holds("ROLL"))
    )


def _called(phrase: Phrase) -> str:
    """ "Mirtilla, tira Percezione". An unknown name counts only from the GM, who may have misspelt it."""
    for verb in phrase.of("ROLL"):
        pause = phrase.before(verb)
        name = phrase.before(pause)
        if pause.type not in ("COMMA", "COLON") or not phrase.marks(verb, "command"):
            continue
        if name.type == "CHARACTER":
            return str(name.value)
        if name.type == "WORD" and phrase.before(name, ("AT",)).type in ("EDGE", "STOP"):
            guessed = phrase.quote(name) if _is_a_name(phrase, name) and phrase.context.is_gm else ""
            return phrase.context.players.get(name.word, guessed)
    return ""


def _stranger(phrase: Phrase) -> str:
    """ "tiro Vista per Goblin" must not fall back on the sender's own sheet."""
    for word in phrase.of("WORD"):
        previous = phrase.before(word)
        if phrase.marks(previous, "on_behalf") and phrase.before(previous).type != "ROLL" and _is_a_name(phrase, word):
            return phrase.quote(word)
    return ""


def _is_a_name(phrase: Phrase, word: Token) -> bool:
    return (
        phrase.is_capitalised(word) and word.word not in phrase.words.common and not phrase.marks(word, "interjection")
    )
