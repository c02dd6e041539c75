"""Reads changes to single levels, questions about a sheet, and NPCs made in free words."""

from collections.abc import Iterator
from itertools import dropwhile, product, takewhile

from msgspec.structs import replace

from assistant.features.pools.values import Together
from assistant.features.sheets import save_reading
from assistant.features.sheets.block import read_block
from assistant.features.sheets.block.rows import USUAL_LEVELS
from assistant.features.sheets.cast_reading import first_entry, is_counted, kinds_in, values_from
from assistant.features.sheets.detail_reading import sheet_subjects
from assistant.features.sheets.values import (
    ListSheets,
    RemoveTrait,
    ShiftLevel,
    ShowLevel,
    ShowSheet,
    ShowState,
    WriteSheet,
)
from assistant.language.evidence import bucket
from assistant.language.frames import (
    Candidate,
    Frame,
    from_someone_playing,
    from_the_gm,
    in_play,
    plain_frame,
    subjects,
)
from assistant.language.phrase import LINKS, Phrase, is_firm
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.language.slots.levels import counts_things
from assistant.language.slots.names import key_of, widened
from assistant.model.sheet import Sheet
from assistant.rules.character import value_of
from assistant.rules.success import LOWEST_SKILL
from assistant.rules.terms import DEFENSES

_MOST_NAMES = 4
_LONGEST_NEW_NAME = 3
_LARGEST_STEP = 5
_BEFORE_A_NEW_NAME = ("LEVEL", "COLON", "COMMA", "OF", "AT", "PREP", "CHARACTER")
_WRITING = ("write", "learn", "raise", "lower", "reach", "sheet_word", "advancement")
_STATS = {"move": "basic_move", "speed": "basic_speed", "basic_lift": "basic_lift"}


def _levels(phrase: Phrase) -> Iterator[Candidate]:
    """Each name with each number, as the new level or as a step up or down."""
    if phrase.has("how_much") and phrase.has("raise") and "?" in phrase.text:
        return  # It asks the price.
    names = [
        name for name in _names(phrase) if not all(phrase.marks(word, "pool") and word.type == "WORD" for word in name)
    ]
    # It is to be rolled, or is a save's bonus and not the score's.
    names = [name for name in names if not (is_firm(phrase.before(name[0])) or phrase.has_in_clause(name[0], "saving"))]
    for worded in [each for each in phrase.of("MODIFIER") if abs(each.value) > _LARGEST_STEP and each.word not in "+-"]:
        phrase = phrase.retyped(worded, "NUMBER", abs(worded.value))  # "abbassa a 12"
    numbers = [
        chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MODIFIER") and isinstance(chunk.value, int)
    ]
    for subject in sheet_subjects(phrase):
        sheet = phrase.context.sheet_of(subject.who)
        found = [list(_changes(phrase, name, numbers[:_MOST_NAMES], sheet, subject.who)) for name in names]
        if (
            len(names) == 2
            and len(numbers) < 2
            and phrase.after(names[0][-1]).type == "AND"
            and phrase.before(names[1][0]).type == "AND"
        ):
            # "alza FO e DE di 1"
            pairs_alike = [(first, second) for first, second in product(*found) if first.label == second.label]
            found = [
                [
                    replace(a, intent=Together((a.intent, b.intent)), used=[*a.used, *b.used], command="")
                    for a, b in pairs_alike
                ]
            ]
        yield from (replace(candidate, subject=subject) for candidates in found for candidate in candidates)
        pairs = [(name, number) for name in names for number in numbers if _is_next(phrase, name, number)]
        if len(pairs) > 1 and (written := _written(phrase, pairs, sheet, subject.who)):
            used = [chunk for name, number in pairs for chunk in (number, *name)]
            yield Candidate("change.level.several", written, used, (), subject)


def _changes(
    phrase: Phrase, name: list[Token], numbers: list[Token], sheet: Sheet | None, who: str
) -> Iterator[Candidate]:
    title, key = phrase.quote(*name), _key(phrase, name)
    now = _level_on(sheet, key)
    traits = [f"name {name[0].type}", f"has it {now is not None}"]
    for number in [
        each
        for each in numbers
        if _is_next(phrase, name, each) or not counts_things(phrase, each) or phrase.has("advancement")
    ]:
        own = [
            *traits,
            f"is {number.type} {sheet and sheet.system}",
            f"next {_is_next(phrase, name, number)}",
            f"numbers {len(numbers)}",
        ]
        own += [f"last {number is numbers[-1]}", f"counts {counts_things(phrase, number)}"]
        is_a_bonus = sheet is not None and sheet.system == "d20"
        is_fresh = sheet is not None and phrase.context.last_sheet == sheet.name
        is_amended = is_fresh and (phrase.has("oops", "correction", "forgot", "on_top") or "*" in phrase.text)
        own.append(f"amends a fresh sheet {is_amended}")
        is_said = is_amended or phrase.has(*_WRITING, "amend") or phrase.before(number).type in ("AT", "LINK", "COLON")
        previous = phrase.before(number)
        is_a_step = phrase.has("raise", "lower") and (previous.type == "OF" or phrase.marks(previous, "step_by"))
        is_a_goal = previous.type == "AT" or phrase.marks(previous, "purpose")
        is_erased = phrase.marks(phrase.before(name[0], ("LEVEL",)), "erase") and not phrase.has("one_step")
        if (
            is_said
            and not (is_erased or phrase.marks(phrase.after(number), "money"))
            and not is_a_step
            and (is_a_bonus or number.value >= LOWEST_SKILL)
            and (written := _written(phrase, [(name, number)], sheet, who))
        ):
            step = "new" if now is None else f"{number.value > now} {bucket(abs(number.value - now))}"
            command = f"set {f'{who}: ' if who else ''}{title} {number.value:{'+' if is_a_bonus else ''}}"
            yield Candidate(
                "change.level.set",
                written,
                [number, *name, *phrase.marked("write", "learn", "raise", "lower")],
                [*own, f"step {step}"],
                command=command,
            )
        if number.type == "MODIFIER" and phrase.has("points_word") and phrase.before(name[0]).value in ("for", "cause"):
            continue  # "togli 3 punti per l'arco" is about the ledger.
        for way, sign in (
            (("raise", 1), ("lower", -1))
            if (is_a_step or 0 < abs(number.value) <= _LARGEST_STEP) and name[0].type != "WORD" and not is_a_goal
            else ()
        ):
            is_signed_so = number.type == "MODIFIER" and number.value * sign > 0
            if (phrase.has(way) and (number.type == "NUMBER" or number.word.isalpha() or is_signed_so)) or (
                is_signed_so and phrase.has(*_WRITING)
            ):
                shift = ShiftLevel(title, key, sign * abs(number.value), who)
                yield Candidate(
                    f"change.level.{way}",
                    shift,
                    [number, *name, *phrase.marked(way)],
                    [*own, f"cued {phrase.has(way)}"],
                )
    if (
        now is not None
        and not phrase.has("one_step", "how_much")
        and not phrase.holds("MODIFIER")
        and (phrase.has("erase") or (phrase.has("lose") and phrase.has("sheet_word", "skill_word")))
        and (phrase.addressed or phrase.has("sheet_word") or phrase.holds("LEVEL"))
    ):
        yield Candidate(
            "change.level.erase", RemoveTrait(title, key, who), [*name, *phrase.marked("erase", "sheet_word")], traits
        )
    for way, sign in (("raise", 1), ("lower", -1)) if phrase.has("one_step") and now is not None else ():
        if phrase.has(way):
            used = [*name, *phrase.marked(way, "one_step")]
            yield Candidate(f"change.level.{way}", ShiftLevel(title, key, sign, who), used, traits)


def _names(phrase: Phrase) -> list[list[Token]]:
    """Known skills and statistics; after a word for learning, also what follows it up to a number."""
    names = [widened(phrase, skill) for skill in phrase.of("SKILL")]
    names += [[stat] for stat in phrase.of("STAT") if stat.value in _STATS]
    for verb in phrase.marked("learn", "write")[-2:]:
        following = dropwhile(
            lambda c: c.type in _BEFORE_A_NEW_NAME or phrase.marks(c, "sheet_word", "learn", "skill_word"),
            phrase.span(verb.at + 1),
        )
        words = list(
            takewhile(
                lambda c: c.type in ("WORD", "OF", "SKILL") and not phrase.marks(c, "learn", "sheet_word"), following
            )
        )
        while words and words[-1].type == "OF":
            words.pop()
        is_new = any(word.type == "WORD" and word.word not in phrase.words.common for word in words)
        if is_new and len(words) <= _LONGEST_NEW_NAME and words not in names:
            names.append(words)
    return names[:_MOST_NAMES]


def _key(phrase: Phrase, name: list[Token]) -> str:
    return _STATS[name[0].value] if name[0].type == "STAT" else key_of(phrase, name)


def _is_next(phrase: Phrase, name: list[Token], number: Token) -> bool:
    return phrase.after(name[-1], LINKS | {"PREP", "LEVEL"}) is number


def _level_on(sheet: Sheet | None, key: str) -> float | None:
    if sheet is None:
        return None
    return next((trait.level for trait in sheet.traits if trait.key == key), value_of(key, sheet.attributes))


def _is_plausible(name: list[Token], number: Token) -> bool:
    """Unlike "FIAT 124"."""
    return name[0].type != "WORD" or abs(number.value) < USUAL_LEVELS.stop


def _written(
    phrase: Phrase, pairs: list[tuple[list[Token], Token]], sheet: Sheet | None, who: str
) -> WriteSheet | None:
    """The same as if the names and numbers had been typed as a list."""
    if not phrase.addressed and not all(_is_plausible(name, number) for name, number in pairs):
        return None
    is_d20 = sheet is not None and sheet.system == "d20"
    listed = []
    for name, number in pairs:
        key, typed = _key(phrase, name), phrase.quote(*name)
        known = next((trait.name for trait in sheet.traits if trait.key == key), "") if sheet else ""
        main, bracket, detail = typed.partition("(")
        title = known or (phrase.words.spelling("attributes", key) if key in keys_of("attributes") else main.strip())
        is_signed = number.type != "NUMBER" or (is_d20 and number.value < _LARGEST_STEP * 2)
        listed.append(f"{title[:1].upper()}{title[1:]} {bracket}{detail} {number.value:{'+' * is_signed}}")
    block = read_block("; ".join(listed), phrase.words.lang, sheet.name if sheet and who else who, adds_to_d20=is_d20)
    return WriteSheet(block.sheet) if block.entries and not block.unread else None


def _questions(phrase: Phrase) -> Iterator[Candidate]:
    asking = phrase.marked("asking", "how_much", "show")
    pools = phrase.marked("pool", "state")
    if not (phrase.addressed or asking or phrase.asks or phrase.has("sheet_word", "requesting", "explaining")):
        return
    for subject in subjects(phrase, changes=False):
        sheet = phrase.context.sheet_of(subject.who)
        traits = [f"sheet {sheet is not None}"]
        names = [each for each in _names(phrase) if each[0].type != "WORD"]
        # "My parry with the staff" is no question about Staff.
        for name in [each for each in names if each[0].value in DEFENSES] or names:
            key = _key(phrase, name)
            if key in ("hp", "fp"):
                continue
            level = ShowLevel(phrase.quote(*name), key, subject.who, phrase.has("passive"))
            yield Candidate(
                "look.level",
                level,
                [*name, *asking, *phrase.marked("passive")],
                [*traits, f"has it {_level_on(sheet, key) is not None}"],
                subject,
            )
        if pools or (phrase.addressed and subject.chunk):
            yield Candidate(
                "look.state",
                ShowState(subject.who),
                [*pools, *asking] or phrase.chunks[:1],
                [*traits, f"cued {bool(pools)}"],
                subject,
                f"sheet {subject.who}".strip(),
            )
        if phrase.holds("SKILL"):
            continue
        if words := phrase.marked("sheet_word") or (subject.chunk and asking and [subject.chunk]):
            yield Candidate(
                "look.sheet", ShowSheet(subject.who), [*words, *asking], traits, subject, f"sheet {subject.who}".strip()
            )


def _new_npc(phrase: Phrase) -> Iterator[Candidate]:
    """ "mi serve un png, Sgherro, con forza 13 e rissa 12": a name, and then levels."""
    first = first_entry(phrase)
    if first is None or not phrase.context.is_gm or is_counted(phrase) or kinds_in(phrase):
        return
    heading = phrase.span(0, first.at)
    capitals = [
        c
        for c in heading
        if c.type in ("WORD", "CHARACTER")
        and phrase.is_capitalised(c)
        and not phrase.marks(c, "new_npc")
        and (phrase.before(c).type not in ("EDGE", "STOP") or not phrase.words.knows(c.word))
    ]
    words = capitals or [c for c in heading if c.type == "WORD" and not phrase.words.knows(c.word)][-1:]
    words = [word for word in words if word.clause == words[-1].clause]
    if words and phrase.after(words[-1], ("WORD", "OF", "SKILL", "PREP")).type == "COLON":
        words = list(takewhile(lambda chunk: chunk.type != "COLON", phrase.span(words[0].at)))
    if words and phrase.after(words[-1]).type == "NUMBER":
        words.append(phrase.after(words[-1]))
    if words and (npc := values_from(phrase, first, phrase.quote(*words), npc=True)):
        used = [*phrase.marked("new_npc"), *words, *phrase.span(first.at)]
        entries = len(npc.sheet.attributes) + len(npc.sheet.traits)
        traits = [f"entries {bucket(entries)}", f"capital {bool(capitals)}", f"name {words[0].type}"]
        yield Candidate("npc", npc, used, [*traits, f"unread {bool(npc.unread)}"])


FRAMES = [
    save_reading.FRAME,
    Frame(
        "change.level",
        "SKILL NUMBER | SKILL MODIFIER | STAT NUMBER | learn NUMBER | learn MODIFIER | write NUMBER "
        "| erase SKILL | lose SKILL | one_step SKILL",
        _levels,
        from_someone_playing,
    ),
    Frame("look", "SKILL | STAT | pool | state | sheet_word | CHARACTER", _questions, in_play),
    Frame("npc", "new_npc NUMBER | new_npc MODIFIER", _new_npc, from_the_gm),
    plain_frame("look.sheets", "sheets", ListSheets(), "sheets", in_play),
]
