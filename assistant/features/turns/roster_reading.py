"""Reads who is in a fight: those who start it, join it and leave it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Literal

from msgspec.structs import replace

from assistant.features.turns.bands import bands_in, npc_kinds
from assistant.features.turns.values import Band, TurnOrder
from assistant.language.forms import Match, bare
from assistant.language.frames import (
    Candidate,
    alike,
)
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.skills import mixed
from assistant.language.slots.lists import ListEntry, is_known_trait, is_standard_trait, read_entries
from assistant.language.stretches import Stretch, free_text, whole_text
from assistant.model.context import Context
from assistant.model.intent import Intent, Unclear
from assistant.model.names import fold, is_form_of, kind_of

_MOST_NAMES = 3
_HIGHEST_USUAL_BONUS = 9

_COUNTED = re.compile(r"(?:^|[,:] *)(\d+ [^\W\d]+) [-+]?\d+(?:[.,]\d+)? *(?:,|$)")
"""The "3 orcs" of "3 orcs 5, Wolf 6"."""


def listed_fighters(action: Literal["start", "add"], match: Match) -> Intent | None:
    if action == "add" and not (match.addressed or match.context.turn_order_runs):
        return None
    if bands := bands_in(match.tagged):
        return _with_bands(action, match, bands)
    if action == "add" and free_text(match).find("WHOLE_BAND") and (kinds := _kinds_in(free_text(match))):
        named = [each.value for each in free_text(match).each("PERSON") if fold(each.value) not in kinds]
        return TurnOrder("add", tuple((name, None) for name in dict.fromkeys((*kinds, *named))))
    entries = read_entries(match.text, match.text_tokens(), match.tagged.words.lang)
    if entries is None or sum(is_standard_trait(each.name) for each in entries) > 1:
        return None
    if counted := _COUNTED.search(match.rest()):
        return Unclear("loose_number", counted[1]) if match.addressed else None
    entries = [_without_its_article(_with_numbered_name(entry, match), match) for entry in entries]
    if match.has("NUMBER"):  # "aggiungi Lupo all'iniziativa con velocità 7"
        entries = [replace(entry, number=match.value("NUMBER"), sign=match.value("SIGN") or 0) for entry in entries]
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
    numbers = [entry.number for entry in entries if entry.number is not None and not entry.sign]
    are_rolled = len(numbers) == len(entries) and (match.has("RATED") or max(numbers, default=0) > _HIGHEST_USUAL_BONUS)
    listed = tuple((bare(entry.name), entry.signed) for entry in entries)
    return TurnOrder(action, listed, system, edges=edges, are_rolled=are_rolled)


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


def remove_turn(match: Match) -> Intent | None:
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
    who = match.find("WHO")
    said = (
        [each.value for each in whole_text(match.tagged).each("PERSON")] if who and not match.is_character(name) else []
    )
    if who and not match.is_character(name) and whole_text(match.tagged).find("WHOLE_BAND"):
        said = list(
            dict.fromkeys((*_kinds_in(whole_text(match.tagged)), *(each for each in said if match.is_character(each))))
        )
    return TurnOrder("remove", tuple((each, None) for each in (said if said[1:] else [name]))) if is_meant else None


def joining_or_leaving(phrase: Phrase) -> Iterator[Candidate]:
    """Someone who joins the fight or leaves it."""
    if any(
        phrase.marks(phrase.before(each, ("LINK",)), "fight") or phrase.marks(phrase.after(each, ("OF",)), "fight")
        for each in words_of_the_end(phrase)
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
    if len({each.clause for each in foes}) > 1 and all(phrase.has_in_clause(each, "leaves") for each in foes):
        leaving = TurnOrder("remove", tuple(dict.fromkeys((each.value, None) for each in foes)))
        yield Candidate(
            "turns.leave", leaving, [*foes, *cues, *phrase.marked("leaves")], ["name CHARACTER", "numbered False"]
        )
        return
    for name in [*phrase.of("CHARACTER"), *strangers[::-1]][:_MOST_NAMES]:
        who = name.value if name.type == "CHARACTER" else phrase.quote(name)
        traits = [f"name {name.type}", f"numbered {speed is not None}"]
        is_absent = name.type == "CHARACTER" and who not in phrase.context.fight.fighters and phrase.has("joins")
        if (name.type == "CHARACTER" or phrase.has("leaves")) and not (is_absent or _loses_something(phrase, name)):
            yield Candidate(
                "turns.leave", TurnOrder("remove", ((who, None),)), [name, *cues, *phrase.marked("leaves")], traits
            )
        if speed or name.type == "CHARACTER" or phrase.addressed:
            used = [name, *cues, *phrase.marked("joins"), *filter(None, [speed])]
            yield Candidate("turns.join", TurnOrder("add", ((who, speed.value if speed else None),)), used, traits)


def latecomer(phrase: Phrase) -> Iterator[Candidate]:
    """The GM's "tira iniziativa per lo Scheletro" gives him a place in the order that runs."""
    context, names = phrase.context, phrase.of("CHARACTER")
    is_plain = all(
        each.type in ("ROLL", "PREP", "OF", "CHARACTER") or each.value == "initiative" for each in phrase.chunks
    )
    is_late = (
        len(names) == 1 and context.standing(names[0].value) == "npc" and names[0].value not in context.fight.fighters
    )
    if is_plain and is_late and context.is_gm and context.turn_order_runs and phrase.holds("SKILL"):
        yield Candidate("turns.join", TurnOrder("add", ((names[0].value, None),)), phrase.chunks)


def _loses_something(phrase: Phrase, name: Token) -> bool:
    """ "togli lo shock a Nives" takes nobody out."""
    return phrase.before(name).type in ("AT", "OF") or phrase.marks(phrase.before(name), "source", "up_to")


def counted_foes(phrase: Phrase) -> Iterator[Candidate]:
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


def words_of_the_end(phrase: Phrase) -> list[Token]:
    """Without those that could tell of one fighter leaving."""
    spans = [span for span in phrase.cues.get("turns_end", ()) if not phrase.has_between(*span, "leaves")]
    return [each for each in phrase.chunks if any(start <= each.start < end for start, end in spans)]
