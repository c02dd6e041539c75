"""Reads a turn that is told as a story and then said to be over. Nothing here is weighed."""

from collections.abc import Iterator

from assistant.features.turns.values import TurnOrder
from assistant.language.frames import Candidate, Frame, groups
from assistant.language.phrase import Phrase, is_firm
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.model.intent import Intent

_MOVES = ("attack", "blow", "maneuver", "all_out_defense", "status", "stands")
_UNREAL = ("supposing", "conditional", "later", "planning", "joking")


def _closing_words(phrase: Phrase, cue: str) -> list[Token]:
    """A clause that says only that, in a message that asks for nothing else."""
    others = [
        each
        for each in phrase.marked(*_MOVES)
        if phrase.is_stated(each) and not phrase.marks(each, cue, "lets_it_pass")
    ]
    if others or phrase.holds("NUMBER", "MODIFIER", "DICE", "MEASURE"):
        return []
    if phrase.has("goes_to", "new_round", *_UNREAL) or "?" in phrase.text or any(map(is_firm, phrase.of("ROLL"))):
        return []
    clauses = [phrase.clause_of(each) for each in phrase.marked(cue) if not phrase.is_quoted(each)]
    alone = [each for each in clauses if all(phrase.marks(word, cue, "me", "interjection", "done") for word in each)]
    if not alone and (idle := phrase.marked("lets_it_pass")) and phrase.is_stated(idle[0]) and not phrase.asks:
        return idle
    return alone[0] if alone else []


def _of_an_npc(phrase: Phrase) -> Iterator[Candidate]:
    """ "la guardia 2 corre alla finestra, fine del suo turno"."""
    fight, words = phrase.context.fight, _closing_words(phrase, "their_turn_over")
    name = fight.up_next if fight.up_next and (fight.has_moved or not _opens(phrase, fight.acting)) else fight.acting
    if (
        _directs(phrase.context)
        and words
        and words[0].at
        and phrase.context.standing(name) == "npc"
        and (_opens(phrase, name) or (phrase.has("lets_it_pass") and not (phrase.holds("CHARACTER") or groups(phrase))))
    ):
        yield Candidate("turns.next", TurnOrder("next", ((name, None),), is_over=True), phrase.chunks)


def _opens(phrase: Phrase, name: str) -> bool:
    named = [(each.at, [each.value]) for each in phrase.of("CHARACTER")]
    named += [(each.chunk.at, each.names) for each in groups(phrase) if not each.is_plural]
    return bool(named) and name in min(named)[1]


def _of_ones_own(phrase: Phrase) -> Iterator[Candidate]:
    """ "io passo, resto dietro a Orso"."""
    if (
        _is_up(phrase.context)
        and _closing_words(phrase, "own_turn_over")
        and not phrase.context.fight.awaited
        and phrase.chunks[1:]
        and not (phrase.has("lets_it_pass") and _is_about_another(phrase))
    ):
        yield Candidate("turns.next", TurnOrder("next", is_over=True), phrase.chunks)


def after_a_booking(phrase: Phrase, intent: Intent) -> Intent | None:
    """ "segna uno slot, e ho finito il turno"."""
    words = phrase.marked("own_turn_over") if intent.goes_along and not isinstance(intent, TurnOrder) else []
    is_last = bool(words[1:]) and phrase.after(words[-1], ("STOP",)).type == "EDGE" and phrase.is_stated(words[0])
    return TurnOrder("next", is_over=True) if is_last and phrase.context.is_acting and _is_up(phrase.context) else None


def _is_about_another(phrase: Phrase) -> bool:
    words = phrase.first_marked("lets_it_pass")
    doer = phrase.before(words)
    return not (
        phrase.has_in_clause(words, "me") or (doer.type == "CHARACTER" and phrase.context.standing(doer.value) == "own")
    )


def _directs(table: Context) -> bool:
    return table.turn_order_runs and table.is_gm


def _is_up(table: Context) -> bool:
    if not table.turn_order_runs or table.is_gm:
        return False
    return table.is_acting or (bool(table.fight.up_next) and table.standing(table.fight.up_next) == "own")


FRAMES = [
    Frame("turns.told", "their_turn_over | lets_it_pass", _of_an_npc, _directs, is_exact=True),
    Frame("turns.told", "own_turn_over | lets_it_pass", _of_ones_own, _is_up, is_exact=True),
]
