"""Whom a change to hit points, fatigue or load may be made to."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.features.pools.values import (
    Carry,
    ChangePool,
    ForParty,
    Recover,
    Rest,
    Together,
)
from assistant.language.frames import (
    Candidate,
    Subject,
    listed_together,
    speaks_to_all,
    subjects,
)
from assistant.language.phrase import Phrase
from assistant.model.intent import Intent
from assistant.model.requests import CheckRoll


def for_each_subject(phrase: Phrase, candidate: Candidate) -> Iterator[Candidate]:
    change, directs = candidate.intent, phrase.addressed or phrase.context.is_gm
    is_healing = isinstance(change, ChangePool) and change.change > 0 and not change.reaches and change.pool != "fp"
    found = subjects(phrase, changes=not (is_healing and (phrase.has("heal_another") or _has_just_cast(phrase))))
    found = [*found, *spoken_to(phrase)] if not _is_for_nobody_else(phrase, change) else []
    is_shared = directs and isinstance(change, ChangePool | Rest | Recover | Together)
    for subject in () if is_shared and listed_together(phrase, found) else found:
        yield replace(
            candidate, intent=made_to(change, subject.who), subject=subject, command=_command(change, subject.who)
        )
    if is_shared:
        if (
            ((speaks_to_all(phrase) and not listed_together(phrase, found)) or _is_for_nobody_else(phrase, change))
            if phrase.context.is_gm
            else phrase.has("everyone")
        ):
            party = Subject("party", chunk=next(iter(phrase.marked("everyone")), None))
            yield replace(candidate, intent=made_to(change, None), subject=party)
        if len(group := [subject for subject in found if subject.standing in ("own", "player", "npc")]) > 1:
            together = Together(tuple(made_to(change, subject.who) for subject in group))
            used = [*candidate.used, *phrase.of("CHARACTER")]
            yield replace(candidate, intent=together, used=used, subject=Subject("party", "", group[-1].chunk, "group"))


def _is_for_nobody_else(phrase: Phrase, change: Intent) -> bool:
    """A rest that a GM with no sheet orders for nobody by name is the party's."""
    context = phrase.context
    is_unnamed = not (phrase.command or context.has_sheet or phrase.holds("CHARACTER") or spoken_to(phrase))
    return (
        isinstance(change, Rest | Recover)
        and context.is_gm
        and phrase.addressed
        and is_unnamed
        and phrase.has("they_do")
    )


def spoken_to(phrase: Phrase) -> list[Subject]:
    """The GM's "perdi 2 PF" is for the player who has just written."""
    context = phrase.context
    is_to_one = phrase.has("to_you", "healing:yours") and not (phrase.holds("CHARACTER") or speaks_to_all(phrase))
    name = context.last_player if is_to_one and context.is_gm and not context.has_sheet else ""
    return [Subject("named", name, None, "player")] if name else []


def _has_just_cast(phrase: Phrase) -> bool:
    roll = phrase.context.roll_in_view
    return roll is not None and roll.keeps_books and isinstance(roll, CheckRoll)


def made_to(change: Intent, who: str | None) -> Intent:
    """None stands for the whole party."""
    if isinstance(change, Together):
        return Together(tuple(made_to(each, who) for each in change.changes))
    if who is None and isinstance(change, ChangePool | Rest | Recover):
        return ForParty(change)
    return replace(change, who=who) if isinstance(change, ChangePool | Rest | Recover | Carry) else change


def _command(change: Intent, who: str) -> str:
    match change:
        case ChangePool(reaches=False, dice=None, harm=None, temporary=False):
            terms = f"{'hp' if change.pool == 'hp' else 'fp'} {who} {change.change:+}"
        case Carry(kg, relative):
            terms = f"carry {who} {kg:{'+' if relative else ''}g} kg"
        case Rest(seconds):
            terms = f"rest {who} {seconds / 60:g} min"
        case _:
            terms = ""
    return " ".join(terms.split())
