"""Reads what starts, changes, passes and ends a turn order."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, Literal

from msgspec.structs import replace

from assistant.features.turns import endings
from assistant.features.turns.bands import bands_in, npc_kinds
from assistant.features.turns.values import Band, TurnOrder
from assistant.language.forms import Match, bare
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    Subject,
    alike,
    from_the_gm,
    groups,
    named_subjects,
    plain_frame,
)
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.skills import mixed
from assistant.language.slots.lists import ListEntry, is_known_trait, is_standard_trait, read_entries
from assistant.language.stretches import Stretch, free_text, whole_text
from assistant.model.context import Context
from assistant.model.intent import Intent, Unclear
from assistant.model.names import fold, is_form_of, kind_of
from assistant.model.requests import Consent
from assistant.replies.writer import later

_MOST_NAMES = 3
_BESIDE = 2
_SHORTEST_NICKNAME = 3
_COUNTED = re.compile(r"(?:^|[,:] *)(\d+ [^\W\d]+) [-+]?\d+(?:[.,]\d+)? *(?:,|$)")
"""The "3 orcs" of "3 orcs 5, Wolf 6"."""


def _listed(action: Literal["start", "add"], match: Match) -> Intent | None:
    if action == "add" and not (match.addressed or match.context.turn_order_runs):
        return None
    if bands := bands_in(match.tagged):
        return _with_bands(action, match, bands)
    if action == "add" and free_text(match).find("WHOLE_BAND") and (kinds := _kinds_in(free_text(match))):
        return TurnOrder("add", tuple((kind, None) for kind in kinds))
    entries = read_entries(match.text, match.text_tokens(), match.tagged.words.lang)
    if entries is None or sum(is_standard_trait(each.name) for each in entries) > 1:
        return None
    if counted := _COUNTED.search(match.rest()):
        return Unclear("loose_number", counted[1]) if match.addressed else None
    if match.has("NUMBER"):  # "aggiungi Lupo all'iniziativa con velocità 7"
        entries = [replace(entry, number=match.value("NUMBER"), sign=match.value("SIGN") or 0) for entry in entries]
    entries = [_without_its_article(_with_numbered_name(entry, match), match) for entry in entries]
    if action == "start" and not match.command and entries:
        # "iniziativa Mirtilla +3" is one roll, "iniziativa +2 con vantaggio" another.
        is_a_list = match.has("COLON") or len(entries) > 1
        are_fighters = all(
            entry.number is not None or match.is_character(entry.name) or _edge(entry) for entry in entries
        )
        if not (is_a_list and are_fighters) or any(is_standard_trait(entry.name) for entry in entries):
            return None
    edges = tuple((bare(one.name), edge) for one, following in pairwise(entries) if (edge := _edge(following)))
    entries = [entry for entry in entries if not _edge(entry)]
    system: Any = match.value("SYSTEM") or ("d20" if any(entry.sign for entry in entries) else None)
    return TurnOrder(action, tuple((bare(entry.name), entry.signed) for entry in entries), system, edges=edges)


def _kinds_in(text: Stretch) -> list[str]:
    return [kind for kind in npc_kinds(text.tagged.context) if any(is_form_of(each.word, kind) for each in text.tokens)]


def _with_bands(action: Literal["start", "add"], match: Match, bands: list[tuple[Band, Stretch]]) -> Intent | None:
    """Counted foes, and named ones. With any other number it is unclear what is a speed."""
    text = free_text(match)
    counted = {at for _, words in bands for at in range(words.start, words.end)}
    named = [each for each in text.each("PERSON") if each.start not in counted]
    taken = counted.union(*(range(each.start, each.end) for each in named))
    if loose := [
        token for at, token in enumerate(text.tokens, text.start) if token.type == "NUMBER" and at not in taken
    ]:
        return Unclear("loose_number", loose[0].word) if match.addressed else None
    entries = tuple(dict.fromkeys((each.value, None) for each in named)) if action == "add" else ()
    lacking = _yet_to_join(bands, match.context) if action == "add" else bands
    return TurnOrder(action, entries, bands=tuple(band for band, _ in lacking))


def _with_numbered_name(entry: ListEntry, match: Match) -> ListEntry:
    """The 2 of "Orco 2" is no speed where a character has that name."""
    is_a_name = fold(entry.typed) in match.context.characters
    return ListEntry(entry.typed, entry.typed) if is_a_name else entry


def _without_its_article(entry: ListEntry, match: Match) -> ListEntry:
    article, _, name = entry.name.replace("'", " ").partition(" ")
    is_known = fold(article) in match.tagged.words.unspoken and match.is_character(name)
    return replace(entry, name=name) if is_known and not match.is_character(entry.name) else entry


def _edge(entry: ListEntry) -> Any:
    last = fold(entry.name).rpartition(" ")[2]
    edges = ("advantage", "disadvantage") if entry.number is None else ()
    return next((edge for edge in edges if last in mixed("terms", edge).meanings), None)


def _remove_turn(match: Match) -> Intent | None:
    name, runs = match.name("WHO"), match.context.turn_order_runs
    name = next((band.kind for band, _ in bands_in(match.tagged)), name)
    if match.has("FROM_TURNS", "TURNS") or match.command in ("turns", "initiative"):
        is_meant = match.addressed or runs
    else:
        is_another_thing = is_known_trait(name, match.context) or fold(name) in {
            *match.context.conditions,
            *match.context.saved_rolls,
        }
        is_meant = (
            match.addressed
            and runs
            and not match.is_for_good
            and not is_another_thing
            and bool(match.command or match.is_character(name))
        )
    return TurnOrder("remove", ((name, None),)) if is_meant else None


def _fighters(phrase: Phrase) -> Iterator[Candidate]:
    """Someone who joins the fight or leaves it."""
    if any(
        phrase.marks(phrase.before(each, ("LINK",)), "fight") or phrase.marks(phrase.after(each, ("OF",)), "fight")
        for each in _words_of_the_end(phrase)
    ):
        return  # It is over for everyone.
    cues = phrase.marked("turn_word", "fight")
    speed = next((chunk for chunk in reversed(phrase.chunks) if chunk.type in ("NUMBER", "MODIFIER")), None)
    strangers = [
        word
        for word in phrase.of("WORD")
        if not phrase.words.knows(word.word) and (word.lead or phrase.is_capitalised(word))
    ]
    if group := alike(phrase):
        strangers = []
        phrase = phrase.retyped(group.chunk, "CHARACTER", group.kind)
        speed = None if speed and speed.at < group.chunk.at else speed
    foes = [each for each in phrase.of("CHARACTER") if phrase.context.standing(each.value) != "player"]
    if len(foes) > 1 and all(
        chunk.type in ("AND", "COMMA", "CHARACTER") for chunk in phrase.between(foes[0], foes[-1])
    ):
        entries, traits = tuple((each.value, None) for each in foes), ["name CHARACTER", "numbered False"]
        yield Candidate("turns.leave", TurnOrder("remove", entries), [*foes, *cues, *phrase.marked("leaves")], traits)
        yield Candidate("turns.join", TurnOrder("add", entries), [*foes, *cues, *phrase.marked("joins")], traits)
        return
    for name in [*phrase.of("CHARACTER"), *strangers[::-1]][:_MOST_NAMES]:
        who = name.value if name.type == "CHARACTER" else phrase.quote(name)
        traits = [f"name {name.type}", f"numbered {speed is not None}"]
        if (name.type == "CHARACTER" or phrase.has("leaves")) and not _loses_something(phrase, name):
            yield Candidate(
                "turns.leave", TurnOrder("remove", ((who, None),)), [name, *cues, *phrase.marked("leaves")], traits
            )
        if speed or name.type == "CHARACTER" or phrase.addressed:
            used = [name, *cues, *phrase.marked("joins"), *filter(None, [speed])]
            yield Candidate("turns.join", TurnOrder("add", ((who, speed.value if speed else None),)), used, traits)


def _loses_something(phrase: Phrase, name: Token) -> bool:
    """ "togli lo shock a Nives" takes nobody out."""
    return phrase.before(name).type in ("AT", "OF") or phrase.marks(phrase.before(name), "source", "up_to")


def _bands(phrase: Phrase) -> Iterator[Candidate]:
    """ "arrivano altri due goblin", "start the fight with 3 orcs and Grumak"."""
    found = _more_of_them(phrase) or _yet_to_join(bands_in(phrase.tagged), phrase.context)
    counted = [chunk for _, words in found for chunk in words.chunks(phrase)]
    named = [
        each for each in phrase.of("CHARACTER") if each not in counted and phrase.context.standing(each.value) == "npc"
    ]
    used, bands = [*counted, *named, *phrase.marked("turn_word", "fight")], tuple(band for band, _ in found)
    traits = [f"order {phrase.context.turn_order_runs}"]
    if counted and phrase.context.turn_order_runs:
        joining = TurnOrder("add", tuple((each.value, None) for each in named), bands=bands)
        yield Candidate("turns.join.band", joining, [*used, *phrase.marked("joins")], traits)
    elif counted and phrase.has("turn_word", "fight"):
        yield Candidate(
            "turns.start.band", TurnOrder("start", bands=bands), [*used, *phrase.marked("turns_start")], traits
        )


def _yet_to_join(found: list[tuple[Band, Stretch]], context: Context) -> list[tuple[Band, Stretch]]:
    """ "i due soldati" counts those who are already in the fight."""
    kinds, lacking = Counter(kind_of(fold(name)) or fold(name) for name in context.fight.fighters), []
    for band, words in found:
        is_definite = words.start > 0 and words.tagged.tokens[words.start - 1].word in words.tagged.words.unspoken
        if (count := band.count - kinds[band.kind] * is_definite) > 0:
            lacking.append((Band(band.kind, count), words))
    return lacking


def _more_of_them(phrase: Phrase) -> list[tuple[Band, Stretch]]:
    """ "i goblin sono tre, aggiungine altri due": the count follows the verb, and the kind was said before."""
    text, (verb, _) = whole_text(phrase.tagged), phrase.cues.get("joins", [(0, 0)])[-1]
    rest = text.after(next(at for at, token in enumerate(text.tokens) if token.start >= verb))
    said = _kinds_in(text.before(rest.start))
    if len(said) != 1 or not rest.find("FURTHER"):
        return []
    count = next((token.value for token in rest.tokens if token.type == "NUMBER"), 1)
    return [(Band(said[0], count), rest)] if isinstance(count, int) and count > 0 else []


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


def _ending(phrase: Phrase) -> Iterator[Candidate]:
    """In "he's out of the fight" only one fighter leaves it, and "fino a fine scontro" ends nothing."""
    words = phrase.marked("turns_end")
    is_a_term = any(phrase.has_between(phrase.clause_of(each)[0].start, each.start, "lasting") for each in words)
    if _is_about_everyone(phrase) and not is_a_term:
        yield from _TO_THE_END.read(phrase)


def _is_about_everyone(phrase: Phrase) -> bool:
    return bool(_words_of_the_end(phrase)) or not phrase.holds("CHARACTER")


def _words_of_the_end(phrase: Phrase) -> list[Token]:
    """Without those that could tell of one fighter leaving."""
    spans = [span for span in phrase.cues.get("turns_end", ()) if not phrase.has_between(*span, "leaves")]
    return [each for each in phrase.chunks if any(start <= each.start < end for start, end in spans)]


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
_TO_THE_END = plain_frame("turns.end", "turns_end fight | turns_end turn_word", TurnOrder("end"), "", _is_directed)

READING = Reading(
    frames=[
        *endings.FRAMES,
        replace(_TO_THE_ORDER, read=_looking),
        replace(_TO_THE_NEXT, read=_passing_on),
        Frame("turns.handing", "goes_to", _handing_over, _may_pass),
        Frame("turns.skipping", "skips", _skipping, _is_directed),
        replace(_TO_THE_END, read=_ending),
        plain_frame("turns.start", "turns_start fight | turn_word", TurnOrder("start"), "initiative", from_the_gm),
        Frame("turns.start", "SKILL turn_word everyone", _for_everyone, from_the_gm, supersedes=("roll.",)),
        Frame(
            "turns",
            "leaves | turn_word CHARACTER | turn_word joins | fight joins",
            _fighters,
            _is_directed,
        ),
        Frame(
            "turns.bands",
            "joins | fight | turn_word",
            _bands,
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
        "start_turns": partial(_listed, "start"),
        "add_turns": partial(_listed, "add"),
        "remove_turn": _remove_turn,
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
