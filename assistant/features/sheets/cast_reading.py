"""Reads what is done with whole characters: copies, names, retirement, loans, and a group's removal."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from assistant.features.pools.scores import score_in
from assistant.features.pools.values import Together
from assistant.features.sheets.block import read_block
from assistant.features.sheets.block.introductions import announced_name
from assistant.features.sheets.detail_reading import sheet_subjects
from assistant.features.sheets.entries import entry_in, speaks_of_arms
from assistant.features.sheets.kinds import known_singular, several_kinds, singular
from assistant.features.sheets.values import (
    CopySheet,
    DeleteSheet,
    LendSheet,
    RenameEntry,
    RenameSheet,
    RetireSheet,
    WriteSheet,
)
from assistant.features.turns.values import TurnOrder
from assistant.language.frames import Candidate, Frame, Subject, addressed_only, alike, from_the_gm, named_subjects
from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.skills import mixed
from assistant.language.slots.lists import is_known_trait
from assistant.language.slots.names import capitalised_runs
from assistant.model.intent import InOrder, Intent
from assistant.model.names import fold
from assistant.model.sheet import Sheet

_LONGEST_NAME = 3
_FEWEST_ATTRIBUTES = 3


def first_entry(phrase: Phrase) -> Token | None:
    """Where the values of a sheet begin, among other words."""
    for chunk in phrase.chunks:
        is_labelled = chunk.type == "SKILL" or phrase.marks(chunk, "stat", "pool")
        is_measured = chunk.type == "MEASURE" and chunk.value[0] != "times"
        # The 11 of "CA 11 pf 5" is parsed as hit points.
        figures = ("NUMBER", "MODIFIER", *["MEASURE"] * phrase.marks(chunk, "stat:armor_class"))
        if is_measured or (is_labelled and phrase.after(chunk, LINKS).type in figures):
            return chunk
    return None


def values_from(phrase: Phrase, first: Token, name: str, npc: bool = False) -> WriteSheet | None:
    text = phrase.text
    for word in reversed([each for each in phrase.marked("each_one") if each.at > first.at]):
        text = text[: word.start].rstrip() + text[word.end :]  # "11 pf ciascuno"
    block = read_block(text[first.start :], phrase.words.lang, name, adds_to_d20=phrase.context.system(name) == "d20")
    is_meant = block.entries and (phrase.addressed or _is_of_the_game(block.sheet, phrase))
    return WriteSheet(block.sheet, npc, block.unread) if is_meant else None


def _is_of_the_game(values: Sheet, phrase: Phrase) -> bool:
    """Unlike a date or a price, which also has words beside numbers."""
    has_figures = values.attributes or values.armor or values.weapons or values.armor_class is not None
    return bool(has_figures) or any(is_known_trait(each.name, phrase.context) for each in values.traits)


def _copies(phrase: Phrase) -> Iterator[Candidate]:
    """ "4 banditi come il Brigante", "crea 4 banditi: FO 11", "clona Guardia 1 tre volte"."""
    if phrase.has("recalling") and not phrase.command:
        return  # The "come" of "come si chiamava" makes no likeness.
    first, score = first_entry(phrase), score_in(phrase)
    if (score and first in score.chunks and phrase.holds("CHARACTER") and not phrase.has("copy")) or kinds_in(phrase):
        return
    head = phrase.span(0, first.at if first else None)
    count, counters = _count(phrase, head)
    if any(phrase.marks(phrase.after(each), "money", "goods") for each in counters) and not phrase.command:
        return  # "10 mo ciascuno"
    cues = phrase.marked("copy", "new_npc")
    values = values_from(phrase, first, "", npc=True) if first else None
    listed = phrase.span(first.at) if first and values else []
    sources = [each for each in named_subjects(phrase) if each.standing in ("own", "player", "npc")]
    if not (sources or values) and phrase.context.is_gm:
        sources = [each for each in sheet_subjects(phrase) if each.role == "named"]
    if not (phrase.has("copy") or (values and counters) or phrase.command):
        return
    if not (phrase.has("duplicate") or counters or phrase.command or phrase.context.is_gm):
        return  # "Same for Ysolde" is about something else.
    is_ordered = phrase.has("duplicate") or phrase.command or not phrase.asks
    own = [Subject("self")] if phrase.context.has_sheet and is_ordered and not counters else []
    originals: list[Subject | None] = [*sources] or ([None] if values and counters else [*own])
    for source in originals:
        for words in _new_names(phrase, head, counters):
            if source is None and not words:
                continue
            name = _singular(phrase, words) if count > 1 else phrase.quote(*words)
            copied = CopySheet(count, name, source.who if source else None, values)
            joins = phrase.has("joins") and phrase.has("fight", "turn_word") and phrase.context.turn_order_runs
            joining = TurnOrder("add", ((name, None),)) if joins and name and not phrase.context.is_private else None
            traits = [
                f"named {bool(words)}",
                f"counted {bool(counters)}",
                f"listed {bool(listed)}",
                f"like {bool(source)}",
            ]
            traits.append(f"after the count {bool(words) and phrase.before(words[0]) in counters}")
            used = [*cues, *counters, *words, *listed] or phrase.chunks[:1]
            yield Candidate("cast.copy", InOrder((copied, joining)) if joining else copied, used, traits, source)


def is_counted(phrase: Phrase) -> bool:
    """The GM says how many there are of what follows."""
    first = first_entry(phrase)
    head = phrase.span(0, first.at) if first and phrase.context.is_gm else []
    counters = _count(phrase, head)[1]
    return bool(counters) and (counters[-1].type != "NUMBER" or _is_a_count(phrase, counters))


def _is_a_count(phrase: Phrase, counters: list[Token]) -> bool:
    """Unlike the number of "Orco 2:"."""
    return len(counters) > 1 or phrase.after(counters[0]).type == "WORD"


def _count(phrase: Phrase, head: list[Token]) -> tuple[int, list[Token]]:
    """The last number counts: "Marinaio da 1 a 4"."""
    counters = [
        chunk
        for chunk in head
        if chunk.type in ("NUMBER", "FACTOR")
        or (chunk.type == "MODIFIER" and chunk.value > 0)
        or (chunk.type == "MEASURE" and chunk.value[0] == "times")
    ]
    value = counters[-1].value if counters else 1
    return int(abs(value[1] if isinstance(value, tuple) else value)), counters


def _new_names(phrase: Phrase, head: list[Token], counters: list[Token]) -> list[list[Token]]:
    capitals = [run for run in capitalised_runs(phrase) if run[0] in head and not phrase.marks(run[0], "new_npc")]
    is_free = lambda chunk: chunk.type == "WORD" and not phrase.marks(chunk, "copy", "new_npc")  # noqa: E731
    counted = list(takewhile(is_free, phrase.span(counters[-1].at + 1)[:_LONGEST_NAME])) if counters else []
    opening = [head[0]] if counters and head[0].type == "WORD" and head[1:2] and phrase.is_capitalised(head[0]) else []
    return capitals[-1:] or [counted or (opening if opening and not phrase.words.knows(opening[0].word) else [])]


def _singular(phrase: Phrase, words: list[Token]) -> str:
    said = phrase.quote(*words)
    if said[:1].isupper() and phrase.before(words[0]).type != "NUMBER":
        return known_singular(said, phrase.context) or said
    return singular(said, phrase.words.lang, phrase.context)


def kinds_in(phrase: Phrase) -> Together | None:
    return several_kinds(phrase.text, phrase.words.lang, phrase.context)


def _kinds(phrase: Phrase) -> Iterator[Candidate]:
    """Overheard, it takes a word for NPCs or a count."""
    if (
        not phrase.asks
        and (phrase.addressed or phrase.has("new_npc") or is_counted(phrase))
        and (kinds := kinds_in(phrase))
    ):
        yield Candidate("cast.kinds", kinds, phrase.chunks)


def _stat_line(phrase: Phrase) -> Iterator[Candidate]:
    """The GM's "poi c'è il Guercio: FO 13 DE 12", or "two more, Slim and Pete, both ST 10, DX 11"."""
    first = first_entry(phrase)
    if first is None or not phrase.context.is_gm or phrase.asks or phrase.has("me", "copy") or kinds_in(phrase):
        return
    head = phrase.span(0, first.at)
    runs = [run for run in capitalised_runs(phrase) if run[0] in head and not phrase.marks(run[0], "new_npc", "sheets")]
    is_a_list = all(phrase.before(run[0]).type in ("AND", "COMMA") for run in runs[1:])
    if any(each.type in ("CHARACTER", "ROLL") for each in head) or not is_a_list:
        return
    if not runs or _count(phrase, head)[0] not in (1, len(runs)) or (runs[1:] and not phrase.has("both", "each_one")):
        return
    if phrase.after(runs[-1][-1], ("COMMA",) * bool(runs[1:])).type != "COLON" and not runs[1:]:
        return
    npcs = tuple(filter(None, (values_from(phrase, first, phrase.quote(*run), npc=True) for run in runs)))
    if npcs and len(npcs[0].sheet.attributes) >= _FEWEST_ATTRIBUTES:
        yield Candidate("npc", Together(npcs) if npcs[1:] else npcs[0], phrase.chunks)


def _band(phrase: Phrase) -> Iterator[Candidate]:
    """A count, a kind and its attributes leave nothing to weigh."""
    first = first_entry(phrase) if is_counted(phrase) and not phrase.asks else None
    values = values_from(phrase, first, "") if first and phrase.before(first).type == "COLON" else None
    found = list(_copies(phrase)) if values and len(values.sheet.attributes) >= _FEWEST_ATTRIBUTES else []
    return iter(found if len(found) == 1 and not phrase.holds("CHARACTER") else ())


def _names(phrase: Phrase) -> Iterator[Candidate]:
    """ "si chiama Ysolde, ha forza 9"."""
    if phrase.has("campaign_name"):
        return
    runs, first = capitalised_runs(phrase, opening=True), first_entry(phrase)
    runs = [run for run in runs if first is None or run[0].at < first.at]
    runs = [run for run in runs if not phrase.has("naming") or _may_be_announced(phrase, run)]
    if not (runs or first or phrase.asks) and (plain := announced_name(phrase.text)):
        words = [each for each in phrase.chunks if plain[0] <= each.start < plain[1]]
        runs = [words] if words and all(each.type == "WORD" for each in words) else []
    found = sheet_subjects(phrase)
    for subject in [each for each in found if each.standing != "stranger"]:
        sheet = phrase.context.sheet_of(subject.who)
        for run in runs[-2:]:
            known = phrase.before(run[0])
            is_led = phrase.before(known).word in mixed("words", "INTO").meanings
            if known.type == "CHARACTER" and (known is not subject.chunk or is_led):
                run = [known, *run]
            name = phrase.quote(*run)
            values = first and values_from(phrase, first, name)
            renamed = _renaming(phrase, run, sheet, subject.who) if sheet else None
            if sheet and not isinstance(renamed, RenameSheet):
                values = None
            intent = Together((renamed, values)) if renamed and values else renamed or values
            used = [*run, *phrase.marked("naming"), *(phrase.span(first.at) if first and values else [])]
            traits = [
                f"fresh {bool(sheet) and phrase.context.last_sheet == (sheet and sheet.name)}",
                f"cued {phrase.has('naming')}",
            ]
            if sheet and phrase.has("same") and phrase.has("on_top"):
                continue  # "She also goes by Isa" keeps the name that she has.
            if intent and (phrase.has("naming") or (phrase.context.last_sheet and phrase.has("oops", "negation"))):
                yield Candidate("cast.name", intent, used, [*traits, f"last {run is runs[-1]}"], subject)


def _may_be_announced(phrase: Phrase, run: list[Token]) -> bool:
    """Any word has a capital at the start of a sentence, so there it takes a verb or a comma to make it a name."""
    opens = phrase.before(run[0]).type in ("EDGE", "STOP") and phrase.after(run[-1]).type not in ("LINK", "COMMA")
    return phrase.sentence_of(run[0]).has("naming") and not opens


def _renaming(phrase: Phrase, run: list[Token], sheet: Sheet, who: str) -> Intent | None:
    """What is named before the new name is what takes it, so a weapon's never goes to its owner."""
    name, before = phrase.quote(*run), phrase.text[: run[0].start]
    if any(each.word in mixed("words", "INTO").meanings for each in run) or entry_in(name, sheet) == name:
        return None
    before = fold(before).replace(fold(sheet.name), "")
    if entry := entry_in(before, sheet):
        is_numbered = phrase.after(run[-1]).type == "NUMBER"
        return RenameEntry(entry, phrase.quote(*run, *[phrase.after(run[-1])] * is_numbered), who)
    is_a_thing = speaks_of_arms(before) or _names_a_thing(phrase, run[0])
    return None if is_a_thing else RenameSheet(name.title() if name.islower() else name, who)


def _names_a_thing(phrase: Phrase, name: Token) -> bool:
    """ "my ship is called Aurora": the last noun before the name is no word for a character."""
    nouns = [each for each in phrase.clause_of(name) if each.at < name.at and each.type == "WORD" and each.lead]
    nouns = [each for each in nouns if not phrase.marks(each, "naming", "sheet_word")]
    people = (mixed("list", "person").meanings, mixed("choice").meanings)
    return bool(nouns) and not any(nouns[-1].word in listed for listed in people)


def _departures(phrase: Phrase) -> Iterator[Candidate]:
    people = [chunk for chunk in phrase.of("CHARACTER") if fold(chunk.value) not in phrase.context.characters]
    if not people:  # Someone who has not played yet is named in the refusal.
        people = [replace(run[0], value=phrase.quote(*run)) for run in capitalised_runs(phrase)[-1:]]
    played = [
        Subject("named", chunk.value, chunk, phrase.context.standing(chunk.value))
        for chunk in phrase.of("CHARACTER")
        if chunk not in people
    ]
    group = None if played else alike(phrase)
    if group and (words := phrase.marked("retire")):
        yield Candidate("cast.retire", RetireSheet(group.kind), [*words, group.chunk])
    for subject in played or [Subject("self")]:
        if (words := phrase.marked("retire")) and not group:
            yield Candidate("cast.retire", RetireSheet(subject.who), words, (), subject)
        if (words := phrase.marked("give_back")) and not phrase.has("owned", "money"):
            traits = [f"on loan {phrase.context.is_on_loan(subject.who)}"]
            yield Candidate("cast.return", LendSheet(subject.who), [*words, *people], traits, subject)
        for person in people[-1:] if phrase.has("lend") or phrase.command == "lend" else ():
            yield Candidate(
                "cast.lend",
                LendSheet(subject.who, person.value),
                [person, *phrase.marked("lend")],
                [f"to {person.type}"],
                subject,
            )
        # In "cancella quella scheda, io gioco Ilde" she is the one to keep.
        is_its_object = subject.chunk is not None and subject.chunk.clause <= phrase.first_marked("erase").clause
        if is_its_object and not phrase.holds("SKILL", "NUMBER") and not phrase.command:
            used = phrase.marked("erase", "sheet_word")
            traits = [f"turns run {phrase.context.turn_order_runs}", f"sheet said {phrase.has('sheet_word')}"]
            yield Candidate("cast.delete", DeleteSheet(subject.who), used, traits, subject)
    if phrase.command == "lend" and not people:
        yield Candidate("cast.return", LendSheet(played[0].who if played else ""), phrase.chunks)
    if phrase.has("erase") and group:
        traits = [f"turns run {phrase.context.turn_order_runs}", f"sheet said {phrase.has('sheet_word', 'sheets')}"]
        yield Candidate(
            "cast.delete", DeleteSheet(group.kind), [*phrase.marked("erase", "sheets"), group.chunk], traits
        )


KINDS = Frame("cast.kinds", "pool | SKILL NUMBER", _kinds, from_the_gm, ["npc"], is_exact=True)
FRAMES = [
    Frame("npc", "SKILL NUMBER", _stat_line, addressed_only, is_exact=True),
    Frame("cast.copy", "COLON SKILL NUMBER", _band, addressed_only, is_exact=True),
    Frame(
        "cast.copy",
        "copy | NUMBER SKILL | NUMBER stat | NUMBER pool",
        _copies,
        from_the_gm,
        ["copy", "npc"],
    ),
    Frame("cast.name", "naming", _names, addressed_only, is_open=True),
    Frame("cast", "retire | give_back | lend | erase", _departures, addressed_only, ["lend"]),
]
