"""What a request is wrapped in at a table: secrecy, the whole party, a call to a player, a challenge."""

from msgspec.structs import replace

from assistant.language.game.checks import read_check
from assistant.language.game.contests import contest_kind
from assistant.language.game.phrase import EDGE, Phrase
from assistant.language.scanner import Token
from assistant.model.campaign_intents import CallForRoll, Challenge, PartyRoll, Secret
from assistant.model.intent import Intent
from assistant.model.names import fold
from assistant.model.requests import Check, D20Check, Request, SuccessRoll


def framed(phrase: Phrase, request: Request) -> Intent:
    if not phrase.cues and "COMMA" not in phrase.types:
        return request
    secret = _is_secret(phrase)
    inner: Request | PartyRoll = request
    if isinstance(request, SuccessRoll | D20Check) and _needs_a_sheet(request):
        called = _called(phrase)
        if any(phrase.has_in_clause(verb, "everyone") for verb in phrase.of("ROLL")) or _opens_with_everyone(phrase):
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


def _opens_with_everyone(phrase: Phrase) -> bool:
    return phrase.marks(phrase.chunks[0], "everyone") or phrase.marks(phrase.chunks[-1], "everyone")


def _is_secret(phrase: Phrase) -> bool:
    """ "tiro segreto", "secret Perception roll", "... in segreto"; not "cerco un passaggio segreto, tiro Vista"."""
    if not phrase.has("secret", "secretly"):
        return False
    verbs = phrase.of("ROLL")
    for verb in verbs:
        neighbours = (phrase.after(verb, ("OF", "OPEN")), phrase.before(verb, ("SKILL",)))
        if any(phrase.marks(chunk, "secret") for chunk in neighbours) or phrase.has_in_clause(verb, "secretly"):
            return True
    last = (
        phrase.before(phrase.chunks[-1], ("STOP", "CLOSE"))
        if phrase.chunks[-1].type in ("STOP", "CLOSE")
        else phrase.chunks[-1]
    )
    alone = phrase.before(last, ("OF",)).type != "WORD"
    first = phrase.chunks[0]
    opens = (
        phrase.marks(first, "secret", "secretly")
        and phrase.after(first, ("WORD",) if first.type == "OF" else ()).type != "WORD"
    )
    return (
        opens
        or phrase.marks(last, "secretly")
        or (alone and phrase.marks(last, "secret"))
        or (not verbs and phrase.has("secretly"))
    )


def _called(phrase: Phrase) -> str:
    """ "Mirtilla, tira Percezione". An unknown name counts only from the GM, who may have misspelt it."""
    for verb in phrase.of("ROLL"):
        comma = phrase.before(verb)
        name = phrase.before(comma) if comma.type in ("COMMA", "COLON") else EDGE
        if name is EDGE or not phrase.marks(verb, "command"):
            continue
        if name.type == "CHARACTER":
            return str(name.value)
        if name.type == "WORD" and phrase.before(name, ("AT",)).type in ("EDGE", "STOP"):
            if player := phrase.context.players.get(name.word):
                return player
            if _is_a_name(phrase, name) and phrase.context.is_gm:
                return phrase.quote(name)
    return ""


def _stranger(phrase: Phrase) -> str:
    """ "per Goblin" must not fall back on the sender's own sheet."""
    for word in phrase.of("WORD"):
        if (
            phrase.before(word).value == "for"
            and phrase.before(phrase.before(word)).type != "ROLL"
            and _is_a_name(phrase, word)
        ):
            return phrase.quote(word)
    return ""


def _is_a_name(phrase: Phrase, word: Token) -> bool:
    capital = phrase.text[word.start].isupper() and not phrase.text.isupper()
    return capital and word.word not in phrase.words.common and not phrase.marks(word, "interjection")


def read_challenge(phrase: Phrase) -> Challenge | None:
    """ "sfido Bruno a braccio di ferro, FO 13": the other side rolls for themselves."""
    verb = next((chunk for chunk in phrase.chunks if phrase.marks(chunk, "challenge")), EDGE)
    rival = phrase.after(verb, ("AT",)) if verb is not EDGE else EDGE
    who = rival.value if rival.type == "CHARACTER" else phrase.context.players.get(fold(rival.word), "")
    if not who or phrase.has_between(0, verb.start, "negation", "supposing", "another_time"):
        return None
    rest = phrase.span(rival.at + 1, phrase.chunks[-1].at + 1)
    cut = next((at for at, chunk in enumerate(rest) if chunk.type == "AGAINST"), len(rest))
    mine, theirs = (_side(phrase.part(part)) for part in (rest[:cut], rest[cut + 1 :]))
    if not mine.key and phrase.has("of_strength"):
        mine = replace(mine, key="st")
    if not mine.key and mine.level is None:
        return None
    if not theirs.key:
        theirs = replace(theirs, key=mine.key, name=mine.name)
    return Challenge(contest_kind(phrase), mine, replace(theirs, who=who))


def _side(part: Phrase) -> Check:
    if not part.chunks:
        return Check()
    read = read_check(part)
    return (
        replace(read.check, notes=(), who="")
        if read.known
        else Check(level=read.check.level, modifiers=read.check.modifiers)
    )
