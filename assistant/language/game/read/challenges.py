"""Reads a challenge, in which the other side rolls for themselves: "sfido Bruno a braccio di ferro, FO 13"."""

from msgspec.structs import replace

from assistant.language.game.phrase import Phrase
from assistant.language.game.read.contests import contest_kind, skill_chunks
from assistant.language.game.read.levels import best_level, whole_number
from assistant.language.game.read.modifiers import read_modifiers
from assistant.language.game.read.naming import key_of
from assistant.model.requests import Challenge, Check


def read_challenge(phrase: Phrase) -> Challenge | None:
    verb = phrase.first_marked("challenge")
    rival = phrase.after(verb, ("AT",))
    who = rival.value if rival.type == "CHARACTER" else phrase.context.players.get(rival.word)
    if not who or phrase.has_between(0, verb.start, "negation", "supposing", "another_time"):
        return None
    against = next((chunk.at for chunk in phrase.of("AGAINST") if chunk.at > rival.at), None)
    mine = _side(phrase.part(phrase.span(rival.at + 1, against)))
    theirs = _side(phrase.part(phrase.span(against + 1))) if against else Check()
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
    level, _ = best_level(part)
    name = skill_chunks(part)[:1]
    modifiers, _ = read_modifiers(part, set(name))
    return Check(part.quote(*name), key_of(part, name), whole_number(part, level) if level else None, modifiers)
