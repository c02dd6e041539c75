"""Reads questions about earlier rolls, and what reveals or exports them."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.features.handbook.values import Question
from assistant.features.history.values import Export, History, Reveal, ShowSecrets, Stats, Why
from assistant.features.odds.values import Verdict
from assistant.language.forms import Match
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    addressed_only,
    from_the_gm,
    in_play,
    plain_frame,
)
from assistant.language.phrase import Phrase
from assistant.language.skills import keys_of, trait_key
from assistant.model.context import Context
from assistant.model.intent import Intent, Unclear
from assistant.model.requests import CheckRoll
from assistant.replies.writer import later

_SHORT = 3
_STATS = plain_frame("look.stats", "stats | luck ROLL | luck DICE | luck we", Stats(), "stats", in_play)


def _history(match: Match) -> Intent | None:
    who, count = match.name("WHO", "PERSON"), match.value("NUMBER")
    # "History 12" is a skill roll.
    is_a_skill = trait_key(match.name("HISTORY")) in keys_of("skills") and count is not None
    if not match.command and (is_a_skill or (who and not match.is_player(who))):
        return None
    return History(None if count is None else int(count), who)


def _why(match: Match) -> Intent | None:
    # In "perché 12?" the number is more likely a total than a roll's.
    if match.command or match.has("ROLL_NUMBER") or "#" in match.text:
        return Why(int(match.value("NUMBER")))
    return Why() if match.context.has_roll_in_view else None


def _stats(match: Match) -> Intent | None:
    who = match.name("WHO", "PERSON")
    return Stats(who) if match.command or match.is_player(who) else None


def _reveal(match: Match) -> Intent | None:
    if not (match.addressed or match.context.is_gm):
        return None
    return Reveal(int(match.value("NUMBER"))) if match.has("NUMBER") else Reveal(who=match.name("WHO"))


def _reveals(phrase: Phrase) -> Iterator[Candidate]:
    """A secret cannot be taken back, so a mere "mostra" must say which, and nothing may look like a new roll."""
    words = phrase.marked("disclose", "reveal")
    is_about_a_roll = phrase.holds("ROLL") or phrase.has("secret", "secretly") or len(phrase.chunks) <= _SHORT
    is_said = is_about_a_roll and (
        phrase.has("disclose") or (phrase.has("secret", "secretly") and not phrase.holds("SKILL"))
    )
    if (
        words
        and is_said
        and not phrase.holds("DICE", "MODIFIER", "NUMBER")
        and not phrase.has_in_clause(words[0], "negation")
        and not phrase.has("outcome_only")
    ):
        yield Candidate("reveal", Reveal(), [*words, *phrase.marked("secret")], command="reveal")


def _rigged(match: Match) -> Intent | None:
    """Overheard and with no question mark, it is a complaint."""
    return Stats(asks_if_rigged=True) if match.addressed or "question" in match.lead_ins else None


def _luck(phrase: Phrase) -> Iterator[Candidate]:
    """Luck is an advantage too, and a weapon or a monster has its stats."""
    is_of_the_dice = phrase.holds("ROLL", "DICE", "DIE")
    if is_of_the_dice or not phrase.has("workings", "has_statistics"):
        yield from _STATS.read(phrase)


def _why_after_all(phrase: Phrase, intent: Intent) -> Why | None:
    """ "Why did I miss? I have 14 and rolled 13": the figures leave out the very modifier that is the answer."""
    is_figures_or_unread = isinstance(intent, Verdict | Question | Unclear | CheckRoll)
    is_asked = is_figures_or_unread and phrase.has("why") and phrase.has("own_outcome")
    return Why() if is_asked and phrase.context.has_roll_in_view else None


def _has_a_roll(table: Context) -> bool:
    return table.has_roll_in_view


READING = Reading(
    frames=[
        plain_frame("look.why", "why", Why(), "why", lambda table: table.has_roll_in_view or bool(table.anothers_roll)),
        plain_frame("look.history", "history", History(), "history", in_play),
        replace(_STATS, read=_luck),
        plain_frame("look.stats.rigged", "rigged", Stats(asks_if_rigged=True), "stats", addressed_only),
        Frame("reveal", "reveal | disclose", _reveals, from_the_gm),
    ],
    forms={"history": _history, "why": _why, "stats": _stats, "reveal": _reveal},
    phrases={
        "history": SetPhrase(History()),
        "why": SetPhrase(Why(), _has_a_roll),
        "stats": SetPhrase(Stats()),
        "rigged": SetPhrase(_rigged),
        "secrets": SetPhrase(ShowSecrets(), from_the_gm),
        "reveal": SetPhrase(Reveal(), from_the_gm),
        "export": SetPhrase(Export()),
        "export_log": SetPhrase(Export("log")),
        "export_sheets": SetPhrase(Export("sheets")),
    },
    commands={
        "history": Command(later("/history 10"), later("Recent rolls"), alone="history"),
        "stats": Command(later("/stats"), alone="stats"),
        "export": Command(later("/export sheets"), alone="export"),
        "why": Command(later("/why"), alone="why"),
        "secrets": Command(later("/secrets"), alone="secrets"),
        "reveal": Command(later("/reveal 12"), alone="reveal"),
    },
    overrules=_why_after_all,
)
