"""Reads what starts, shows, passes and ends a turn order."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.features.pools.values import Together
from assistant.features.sheets.values import CopySheet, WriteSheet
from assistant.features.turns import endings
from assistant.features.turns.roster_reading import (
    counted_foes,
    joining_or_leaving,
    latecomer,
    listed_fighters,
    remove_turn,
    words_of_the_end,
)
from assistant.features.turns.values import TurnOrder
from assistant.language.forms import Match
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    Subject,
    from_the_gm,
    groups,
    name_lists,
    named_subjects,
    plain_frame,
)
from assistant.language.phrase import Phrase
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.model.names import fold, kind_of
from assistant.model.requests import Consent
from assistant.replies.writer import later

_BESIDE = 2
_SHORTEST_NICKNAME = 3


def _handed_to(phrase: Phrase, cue: str = "goes_to") -> list[Subject]:
    """The fighters whose name stands beside the words that give the turn."""
    fighters = {fold(each) for each in phrase.context.fight.fighters}
    found = [each for each in named_subjects(phrase) if fold(each.who) in fighters]
    found += [
        Subject("named", each.kind, each.chunk, "npc") for each in groups(phrase) if each.chunk.type != "CHARACTER"
    ]
    found += _nicknamed(phrase)
    cues = phrase.marked(cue)
    beside = [each for each in found if each.chunk and any(abs(word.at - each.chunk.at) <= _BESIDE for word in cues)]
    same = [each for each in beside if each.chunk and any(word.clause == each.chunk.clause for word in cues)]
    return same or beside


def _nicknamed(phrase: Phrase) -> Iterator[Subject]:
    """ "Ila" for Ilaria."""
    context = phrase.context
    for word in phrase.of("WORD"):
        if len(word.word) >= _SHORTEST_NICKNAME and not phrase.words.knows(word.word):
            fitting = [name for key, name in context.players.items() if key.startswith(word.word)]
            if len(fitting) == 1 and (sheet := context.sheet_of(fitting[0])):
                yield Subject("named", sheet.name, word, "player")


def _handing_over(phrase: Phrase) -> Iterator[Candidate]:
    """ "fatto, tocca a Ginevra". A player can hand it only to whoever is next."""
    fight = phrase.context.fight
    if fight.acting not in fight.fighters:
        return
    following = fight.fighters[(fight.fighters.index(fight.acting) + 1) % len(fight.fighters)]
    for subject in _handed_to(phrase):
        if subject.chunk and _is_next(phrase.context) and not phrase.context.is_gm and subject.who != fight.up_next:
            if not phrase.is_questioned(subject.chunk) and subject.who != fight.acting:
                used = [*phrase.marked("goes_to"), subject.chunk, *phrase.marked("next", "done", "turn_is_over")]
                traits = ["cued True", "names the next"]
                yield Candidate("turns.next", TurnOrder("next", is_over=True), used, traits, command="next")
            continue
        is_next = fold(subject.who) in (fold(following), fold(fight.up_next), kind_of(fold(following)))
        is_news = subject.who != fight.acting or phrase.addressed
        if subject.chunk and is_news and (is_next or _is_directed(phrase.context)):
            used = [*phrase.marked("goes_to"), subject.chunk, *phrase.marked("next", "done", "turn_word")]
            if not phrase.is_questioned(subject.chunk):
                passing = TurnOrder("next", ((subject.who, None),))
                yield Candidate("turns.next", passing, used, ["cued True", "names the next"], command="next")


def _skipping(phrase: Phrase) -> Iterator[Candidate]:
    """ "l'orco salta il turno", "skip Doc". Only a turn that is being played, or is about to be."""
    fight = phrase.context.fight
    if not fight.fighters:
        return
    following = fight.up_next or fight.fighters[(fight.fighters.index(fight.acting) + 1) % len(fight.fighters)]
    for subject in _skipped(phrase):
        name = next(
            (each for each in (fight.acting, following) if fold(subject.who) in (fold(each), kind_of(fold(each)))), ""
        )
        if name and subject.chunk and not (phrase.is_questioned(subject.chunk) or phrase.has("supposing")):
            used = [*phrase.marked("skips"), subject.chunk, *phrase.marked("turn_word")]
            passing = TurnOrder("next", ((name, None),), is_over=True)
            yield Candidate("turns.next", passing, used, ["cued True", "names the next", "skips"], command="next")


def _skipped(phrase: Phrase) -> list[Subject]:
    if not phrase.has("skips") or _handed_to(phrase):
        return []
    doers = [each for each in named_subjects(phrase) if each.chunk and each.chunk.at < phrase.first_marked("skips").at]
    return _handed_to(phrase, "skips") or doers[:1]


def _passing_on(phrase: Phrase) -> Iterator[Candidate]:
    if (_handed_to(phrase) and not phrase.has("turn_is_over")) or (phrase.context.is_gm and _skipped(phrase)):
        return
    first, following = phrase.chunks[0], phrase.context.fight.up_next
    has_acted = first.type == "CHARACTER" and first.value == following and first.clause != phrase.chunks[-1].clause
    if has_acted and phrase.context.is_gm and phrase.marks(phrase.chunks[-1], "next") and not phrase.asks:
        # "The Orc picks up his spear. next"
        passing = TurnOrder("next", ((following, None),), is_over=True)
        yield Candidate("turns.next", passing, phrase.chunks, ["cued True", "names the next", "skips"], command="next")
        return
    passing = TurnOrder("next", is_over=phrase.has("own_turn_over"), round=0 if phrase.has("new_round") else None)
    for each in _TO_THE_NEXT.read(phrase):
        is_the_last_word = passing.is_over and phrase.marks(phrase.chunks[-1], "own_turn_over")
        traits = [*each.traits, *["is set apart"] * is_the_last_word]
        yield replace(each, intent=passing, used=[*each.used, *phrase.marked("new_round")], traits=traits)


def _looking(phrase: Phrase) -> Iterator[Candidate]:
    shown = TurnOrder("show", is_brief=phrase.has("whose_turn"))
    return (replace(each, intent=shown) for each in _TO_THE_ORDER.read(phrase))


def _starting(phrase: Phrase) -> Iterator[Candidate]:
    """A list that has players and NPCs in it is the whole cast."""
    listed = [each.value for names in name_lists(phrase) for each in names]
    is_whole = len(listed) == len(phrase.of("CHARACTER")) and not (groups(phrase) or phrase.has("everyone"))
    standings = {phrase.context.standing(name) for name in listed}
    entries = tuple((name, None) for name in listed) if is_whole and standings == {"player", "npc"} else ()
    return (replace(each, intent=TurnOrder("start", entries)) for each in _TO_THE_START.read(phrase))


def _with_the_foes(phrase: Phrase, intent: Intent) -> Intent | None:
    """ "inizia il combattimento: 2 goblin (CA 15, 7 PF)" starts it once they are made."""
    makes_foes = isinstance(intent, CopySheet | Together) or (isinstance(intent, WriteSheet) and intent.npc)
    is_said = makes_foes and phrase.opens_with("turns_start") and phrase.opens_with("fight") and phrase.context.is_gm
    if not is_said or phrase.context.is_private or phrase.context.turn_order_runs:
        return None
    made = intent.changes if isinstance(intent, Together) else (intent,)
    names = [each.sheet.name if isinstance(each, WriteSheet) else getattr(each, "name", "") for each in made]
    names += [each.value for each in phrase.of("CHARACTER") if phrase.context.standing(each.value) == "npc"]
    return TurnOrder("start", tuple((name, None) for name in dict.fromkeys(names)) if all(names) else ())


def _ending(phrase: Phrase) -> Iterator[Candidate]:
    """In "he's out of the fight" only one fighter leaves it, and "fino a fine scontro" ends nothing."""
    words = phrase.marked("turns_end")
    is_a_term = any(phrase.has_between(phrase.clause_of(each)[0].start, each.start, "lasting") for each in words)
    if _is_about_everyone(phrase) and not is_a_term:
        yield from _TO_THE_END.read(phrase)


def _is_about_everyone(phrase: Phrase) -> bool:
    return bool(words_of_the_end(phrase)) or not phrase.holds("CHARACTER")


def _for_everyone(phrase: Phrase) -> Iterator[Candidate]:
    """Initiative for the whole table starts the turns, and is no roll of the party's."""
    if phrase.has("turns_start") and not phrase.holds("NUMBER", "MODIFIER", "DICE"):
        used = [*phrase.marked("turns_start", "turn_word"), *phrase.marked("everyone"), *phrase.of("ROLL")]
        yield Candidate("turns.start", TurnOrder("start"), used, ["cued True"], command="initiative")


def _to_round(match: Match) -> Intent | None:
    number = match.value("NUMBER", "NTH")
    return TurnOrder("next", round=int(number)) if _is_directed(match.context) and "?" not in match.text else None


def _pass(match: Match) -> Intent | None:
    context = match.context
    if (match.addressed and context.awaits_answer) or context.awaits_yes_or_no:
        return Consent(False)
    return TurnOrder("next", may_be_talk=not match.addressed, is_over=True) if context.turn_order_runs else None


def _start_or_show(match: Match) -> Intent:
    """From a player, or as a question, the bare words for a turn order that is running ask to see it."""
    table = match.context
    is_asked = (table.has_gm and not table.is_gm) or "?" in match.text
    is_a_look = table.turn_order_runs and is_asked and not match.command
    return TurnOrder("show" if is_a_look else "start")


def _runs(table: Context) -> bool:
    return table.turn_order_runs


def _is_directed(table: Context) -> bool:
    return table.turn_order_runs and (table.is_gm or not table.has_gm)


def _may_pass(table: Context) -> bool:
    return _is_directed(table) or table.is_acting or _is_next(table)


def _is_next(table: Context) -> bool:
    return table.turn_order_runs and bool(table.fight.up_next) and table.standing(table.fight.up_next) == "own"


def _may_be_done(table: Context) -> bool:
    """While a blow waits, the word is about that."""
    is_theirs = (table.is_acting and table.fight.is_open) or _is_next(table)
    return is_theirs and not any(each.other for each in table.fight.awaited)


_TO_THE_ORDER = plain_frame("look.turns", "turns | turn_word", TurnOrder("show"), "turns", _runs)
_TO_THE_NEXT = plain_frame(
    "turns.next", "next | turn_word | done me | turn_is_over | done goes_to", TurnOrder("next"), "next", _may_pass
)
_TO_THE_START = plain_frame(
    "turns.start", "turns_start fight | turn_word", TurnOrder("start"), "initiative", from_the_gm
)
_TO_THE_END = plain_frame("turns.end", "turns_end fight | turns_end turn_word", TurnOrder("end"), "", _is_directed)

READING = Reading(
    adds=lambda phrase, intent: _with_the_foes(phrase, intent) or endings.after_a_booking(phrase, intent),
    frames=[
        *endings.FRAMES,
        replace(_TO_THE_ORDER, read=_looking),
        replace(_TO_THE_NEXT, read=_passing_on),
        Frame("turns.join", "SKILL turn_word CHARACTER", latecomer, _is_directed, is_exact=True),
        Frame("turns.handing", "goes_to", _handing_over, _may_pass),
        Frame("turns.skipping", "skips", _skipping, _is_directed),
        replace(_TO_THE_END, read=_ending),
        replace(_TO_THE_START, read=_starting),
        Frame("turns.start", "SKILL turn_word everyone", _for_everyone, from_the_gm, supersedes=("roll.",)),
        Frame(
            "turns",
            "leaves | turn_word CHARACTER | turn_word joins | fight joins",
            joining_or_leaving,
            _is_directed,
        ),
        Frame(
            "turns.bands",
            "joins | fight | turn_word",
            counted_foes,
            from_the_gm,
            supersedes=("turns.start", "turns.join", "roll.d20", "roll.check", "follow.correct"),
        ),
    ],
    expected={
        "turns.": None,
        "turns.start": lambda candidate, whole: candidate.label != "turns.start" or whole.has("turns_start"),
        "turns.end": lambda _, whole: _is_about_everyone(whole),
    },
    forms={
        "start_turns": partial(listed_fighters, "start"),
        "add_turns": partial(listed_fighters, "add"),
        "remove_turn": remove_turn,
        "to_round": _to_round,
    },
    phrases={
        "turns": SetPhrase(lambda match: TurnOrder("show", is_brief="whose_turn" in match.tagged.cues), _runs),
        "turns_start": SetPhrase(_start_or_show, lambda table: table.is_gm or bool(table.characters)),
        # From a player, "roll initiative" is their own roll.
        "turns_called": SetPhrase(lambda match: TurnOrder("start") if match.context.is_gm else None),
        "turns_end": SetPhrase(TurnOrder("end"), _runs),
        "next": SetPhrase(TurnOrder("next"), _runs),
        "next_or_talk": SetPhrase(lambda match: TurnOrder("next", may_be_talk=not match.addressed), _runs),
        "done": SetPhrase(TurnOrder("next", is_over=True), _may_be_done),
        "turn_over": SetPhrase(TurnOrder("next", is_over=True), _runs),
        "next_round": SetPhrase(TurnOrder("next", round=0), _is_directed),
        "pass": SetPhrase(_pass),
    },
    commands={
        "turns": Command(later("/turns Orc 5.5, Wolf 6"), later("The turn order"), alone="turns"),
        "next": Command(later("/next"), later("Pass to the next turn"), alone="next"),
        "initiative": Command(later("/initiative Orc +2, Wolf +3"), alone="turns_start"),
    },
)
