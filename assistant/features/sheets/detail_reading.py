"""Reads plain words about what a fight needs of a sheet: DR and other figures, advantages, and weapons."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from assistant.features.notes.values import KeepNote
from assistant.features.pools.scores import score_in, speaks_of_harm, states_a_maximum
from assistant.features.sheets.block import read_block
from assistant.features.sheets.block.rows import SELF_CONTROL_NUMBERS, advantage_key
from assistant.features.sheets.entries import weapon_in
from assistant.features.sheets.values import RemoveTrait, SetTechLevel, ShowLevel, ShowPart, WriteSheet
from assistant.language.frames import Candidate, Frame, Subject, addressed_only, in_play, subjects
from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.slots.modifiers import read_modifiers
from assistant.language.slots.names import capitalised_runs, chunks_spelling, sheet_in_question
from assistant.limits import SHEET_NUMBER
from assistant.model.context import Context
from assistant.model.intent import InOrder, Intent, Unclear
from assistant.model.names import displayable, fold
from assistant.model.requests import Check, SuccessRoll
from assistant.model.sheet import EVERYWHERE, Advantage, Sheet, Trait, Weapon
from assistant.rules.character import value_of

_MOST_NUMBERS = 3
_LONGEST_NAME = 4
_TECH_LEVELS = range(13)
_MOST_OTHER_WORDS = 2
_POOLS = ("hp", "fp")


def sheet_subjects(phrase: Phrase) -> list[Subject]:
    """With no name, the GM's words may also be about the NPC that was just written."""
    found, last = subjects(phrase, changes=True), phrase.context.last_sheet
    if last and not phrase.holds("CHARACTER") and phrase.context.standing(last) == "npc":
        return [*(each for each in found if phrase.context.has_sheet), Subject("named", last, None, "npc")]
    return found


def _sheets(phrase: Phrase) -> Iterator[tuple[Subject, Sheet]]:
    for subject in sheet_subjects(phrase):
        if sheet := phrase.context.sheet_of(subject.who):
            yield subject, sheet


def _members(phrase: Phrase, family: str) -> list[tuple[str, list[Token]]]:
    shadowed = "stat:dr" if phrase.has("stat:armor_class") else ""  # The "armor" of "armor class".
    named = [cue for cue in phrase.cues if cue.startswith(f"{family}:") and cue != shadowed]
    return [(cue.partition(":")[2], phrase.marked(cue)) for cue in named]


def _numbers(phrase: Phrase) -> list[Token]:
    found = [
        chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MODIFIER") and abs(chunk.value) <= SHEET_NUMBER
    ]
    pools = [replace(each, value=each.value[1]) for each in phrase.of("MEASURE") if each.value[0] in _POOLS]
    return [*found, *pools][:_MOST_NUMBERS]


def _figures(phrase: Phrase) -> Iterator[Candidate]:
    """ "da adesso ho RD 4", "no, i punti fatica sono 13"."""
    is_a_roll = any(each.word in ("+", "-") for each in phrase.of("MODIFIER")) and not phrase.has("stat:sm", "stat:db")
    named = [] if is_a_roll else _members(phrase, "stat")
    may_be_a_pool = not (speaks_of_harm(phrase) or score_in(phrase))
    for subject, sheet in _sheets(phrase):
        is_fresh = phrase.context.last_sheet == sheet.name and not (sheet.hp_lost or sheet.fp_lost)
        pools = _members(phrase, "pool") if (phrase.has("maximum") or is_fresh) and may_be_a_pool else []
        for key, words in [each for each in (*named, *pools) if each[1]]:
            key = {"ambiguous": "hp" if sheet.system == "d20" else "fp"}.get(key, key)
            maximums = [each for each in _numbers(phrase) if key in _POOLS and states_a_maximum(phrase, each)]
            for number in maximums or _numbers(phrase):
                if (values := _with_figure(phrase, sheet, key, _reached(phrase, sheet, key, number))) is None:
                    continue
                is_above = key in _POOLS and number.value > (value_of(key, sheet.attributes) or 0)
                traits = [
                    f"figure {key}",
                    f"fresh {is_fresh}",
                    f"pool {key in _POOLS} {is_above} {phrase.has('maximum')}",
                ]
                traits += [f"is {number.type} {key == 'sm'}", f"first {number is _numbers(phrase)[0]}"]
                used = [*words, number, *phrase.marked("maximum", "write", "place")]
                yield Candidate("change.figure", WriteSheet(values), used, traits, subject)


def _reached(phrase: Phrase, sheet: Sheet, key: str, number: Token) -> float:
    """The number itself, unless it is a step: "alza la RD di 1"."""
    previous = phrase.before(number)
    if not (phrase.has("raise", "lower") and (previous.type == "OF" or phrase.marks(previous, "step_by"))):
        return float(number.value)
    own = {"dr": sheet.armor_on("torso")[0], "armor_class": sheet.armor_class}
    now = own[key] if key in own else value_of(key, sheet.attributes)
    return float((now or 0) + abs(number.value) * (1 if phrase.has("raise") else -1))


def _self_control(phrase: Phrase) -> Iterator[Candidate]:
    """With no disadvantage named."""
    sheet = sheet_in_question(phrase)
    resisted = [each.name for each in sheet.advantages if each.self_control] if sheet else []
    held = [each.name for each in sheet.advantages if chunks_spelling(phrase, each.name)] if sheet else []
    resisted = held or resisted
    is_of_it = all(held and each in chunks_spelling(phrase, held[0]) for each in phrase.of("SKILL"))
    if resisted and is_of_it and not phrase.holds("NUMBER"):
        used = [
            *phrase.marked("self_control"),
            *phrase.of("ROLL"),
            *phrase.of("MODIFIER"),
            *phrase.marked("advantage_name"),
            *phrase.of("SKILL"),
        ]
        check = Check(resisted[0], fold(resisted[0]), modifiers=read_modifiers(phrase, set(used[:1]))[0])
        which = Unclear("which_request", options=tuple(f"roll {name}" for name in resisted))
        yield Candidate("roll.self_control", which if resisted[1:] else SuccessRoll(check), used)


def _with_figure(phrase: Phrase, sheet: Sheet, key: str, number: float) -> Sheet | None:
    blank = Sheet(sheet.name, sheet.system)
    if (number < 0 and key != "sm") or (number != int(number) and key != "basic_speed"):
        return None
    if sheet.system == "d20":
        title = phrase.words.spelling("sheet", key).upper()
        armored = replace(blank, traits=(Trait(title, key, int(number)),))
        return armored if key == "armor_class" else replace(blank, attributes={key: number}) if key == "hp" else None
    if key == "dr":
        places = [place for key, _ in _members(phrase, "place") for place in key.split("+")]
        return replace(blank, armor=dict.fromkeys(places or [EVERYWHERE], (int(number),)))
    return None if key == "armor_class" else replace(blank, attributes={key: number})


def _advantages(phrase: Phrase) -> Iterator[Candidate]:
    cues = phrase.marked("part:advantages")
    for subject, sheet in _sheets(phrase):
        held = [(each, words) for each in sheet.advantages if (words := chunks_spelling(phrase, each.name))]
        for advantage, words in held if phrase.addressed or phrase.has("sheet_word", "part:advantages") else ():
            removed = RemoveTrait(advantage.name, advantage.key, subject.who)
            yield Candidate("change.advantage.erase", removed, [*words, *cues, *phrase.marked("erase")], (), subject)
        if sheet.system == "d20" or not (cues or phrase.addressed or phrase.has("sheet_word", "learn")):
            continue
        taken = {word for _, words in held for word in words}
        names = [words for words in _advantage_names(phrase, cues) if taken.isdisjoint(words)]
        for group in [*([words] for words in names), *([names] if names[1:] else [])]:
            values = Sheet(sheet.name, advantages=tuple(_advantage(phrase, words) for words in group))
            used = [*(word for words in group for word in words), *cues, *phrase.of("NUMBER"), *phrase.marked("learn")]
            traits = [
                f"known {phrase.marks(group[0][0], 'advantage_name')} {bool(cues)}",
                f"all {len(group) == len(names)}",
            ]
            yield Candidate("change.advantage.add", WriteSheet(values), used, traits, subject)


def _advantage_names(phrase: Phrase, cues: list[Token]) -> list[list[Token]]:
    spans = phrase.cues.get("advantage_name", [])
    longest = [
        span
        for span in spans
        if not any(
            span != other and other[0] <= span[0] < other[1]
            for other in spans
            if other[1] - other[0] > span[1] - span[0]
        )
    ]
    names = [[chunk for chunk in phrase.chunks if start <= chunk.start < end] for start, end in longest]
    if cues:
        names += [run for run in capitalised_runs(phrase) if run[0] not in cues]
        following = phrase.span(phrase.after(cues[-1], ("COLON", "OF")).at or len(phrase.chunks))
        names += [] if names else [list(takewhile(lambda chunk: chunk.type in ("WORD", "OF"), following))]
    kept: list[list[Token]] = []
    for words in names:
        if 0 < len(words) <= _LONGEST_NAME and not any(words[0] in other for other in kept):
            kept.append(words)
    return kept[:_MOST_NUMBERS]


def _advantage(phrase: Phrase, words: list[Token]) -> Advantage:
    name, number = displayable(phrase.quote(*words)), phrase.after(words[-1], ("OPEN", "AT", "LEVEL"))
    value = number.value if number.type == "NUMBER" and isinstance(number.value, int) else None
    is_a_control = value in SELF_CONTROL_NUMBERS and phrase.before(number).type == "OPEN"
    is_a_control |= value in SELF_CONTROL_NUMBERS[2:]
    name = name[:1].upper() + name[1:]
    return Advantage(name, advantage_key(name), None if is_a_control else value, value if is_a_control else None)


def _weapons(phrase: Phrase) -> Iterator[Candidate]:
    """A new weapon, new damage, or another figure of one."""
    for subject, sheet in _sheets(phrase):
        held = {each.name: words for each in sheet.weapons if (words := chunks_spelling(phrase, each.name))}
        for name, words in held.items():
            for field, cues in _members(phrase, "weapon_figure"):
                for number in [each for each in _numbers(phrase) if isinstance(each.value, int)]:
                    figure: dict[str, Any] = {field: -abs(number.value) if field == "bulk" else abs(number.value)}
                    figure |= {"reach": str(number.value)} if field == "reach" else {}
                    values = Sheet(sheet.name, sheet.system, weapons=(Weapon(name, **figure),))
                    traits = [f"first {number is _numbers(phrase)[0]}"]
                    yield Candidate(
                        "change.weapon.figure", WriteSheet(values), [*words, *cues, number], traits, subject
                    )
            if (
                (phrase.has_in_clause(words[0], "erase") or (phrase.has("erase") and not _numbers(phrase)))
                and not (phrase.has("how_much") or any(phrase.marks(each, "erase") for each in phrase.of("MODIFIER")))
                and (phrase.addressed or phrase.has("sheet_word", "part:weapons"))
            ):
                removed = RemoveTrait(name, "", subject.who, keeps_skill=True)
                used = [*words, *phrase.marked("erase", "part:weapons", "sheet_word")]
                yield Candidate("change.weapon.erase", removed, used, (), subject)
        if phrase.holds("DICE"):
            others = [*capitalised_runs(phrase), *([skill] for skill in phrase.of("SKILL"))]
            names = [*held.items(), *((phrase.quote(*words), words) for words in others if words not in held.values())]
            for name, words in names[:_MOST_NUMBERS]:
                if armed := _armed(phrase, sheet, name, name in held):
                    used = [
                        *phrase.of("DICE"),
                        *words,
                        *_numbers(phrase),
                        *phrase.marked("part:weapons", "learn", "write"),
                    ]
                    traits = [f"held {name in held}", f"name {words[0].type}", f"levelled {bool(_numbers(phrase))}"]
                    yield Candidate("change.weapon.dice", armed, used, traits, subject)


def _armed(phrase: Phrase, sheet: Sheet, name: str, is_held: bool) -> WriteSheet | None:
    dice, is_d20 = phrase.of("DICE")[0], sheet.system == "d20"
    levels = [each for each in _numbers(phrase) if (each.type == "MODIFIER") == is_d20 and each.at < dice.at]
    if not (is_held or levels or phrase.has("part:weapons", "sheet_word")) or phrase.holds("THEN"):
        return None
    level = f"{levels[-1].value:{'+' * is_d20}}" if levels else ""
    block = read_block(f"{name} {level} {phrase.text[dice.start :]}", phrase.words.lang, sheet.name, said_d20=is_d20)
    weapons = tuple(
        replace(each, name=name[:1].upper() + name[1:]) for each in block.sheet.weapons if fold(each.name) == fold(name)
    )
    return WriteSheet(Sheet(sheet.name, sheet.system, weapons=weapons)) if weapons else None


def _questions(phrase: Phrase) -> Iterator[Candidate]:
    asking = phrase.marked("asking", "how_much", "show")
    if not (phrase.addressed or asking or phrase.asks or phrase.has("sheet_word")):
        return
    for subject in subjects(phrase, changes=False):
        sheet = phrase.context.sheet_of(subject.who)
        for key, words in _members(phrase, "stat") if sheet else ():
            level = ShowLevel(phrase.quote(*words), key, subject.who)
            yield Candidate(
                "look.level.figure", level, [*words, *asking] or phrase.chunks[:1], [f"figure {key}"], subject
            )
        for part, words in _members(phrase, "part") if sheet else ():
            shown = ShowPart(_PARTS[part], subject.who)
            command = f"{part} {subject.who}".strip()
            yield Candidate(
                "look.part", shown, [*words, *asking] or phrase.chunks[:1], [f"part {part}"], subject, command
            )
        for advantage in sheet.advantages if sheet else ():
            if not advantage.self_control and (words := chunks_spelling(phrase, advantage.name)):
                level = ShowLevel(advantage.name, advantage.key, subject.who)
                yield Candidate("look.level.advantage", level, [*words, *asking], (), subject)


def _weapon_figures(phrase: Phrase) -> Iterator[Candidate]:
    """ "the stats on my gun"."""
    if phrase.holds("NUMBER", "MODIFIER", "DICE", "ROLL") or phrase.has("erase", "naming", "luck", "explaining"):
        return
    who = next((each.value for each in phrase.of("CHARACTER")), "")
    sheet = phrase.context.sheet_of(who)
    if sheet and (weapon := weapon_in(phrase.text, sheet)):
        yield Candidate("look.weapon", ShowLevel(weapon, "", who), phrase.chunks)


def _tech_level(phrase: Phrase) -> Iterator[Candidate]:
    """ "this campaign is TL6". What else is said of the campaign is kept as a note."""
    numbers = [each for each in phrase.of("NUMBER") if phrase.marks(phrase.before(each, LINKS), "stat:tl")]
    is_for_all = phrase.has("setting", "everyone") or (
        phrase.context.is_gm and not phrase.context.has_sheet and not phrase.marks(phrase.chunks[0], "has_statistics")
    )
    if (
        len(numbers) != 1
        or not is_for_all
        or phrase.holds("CHARACTER", "ROLL", "SKILL", "MODIFIER", "DICE")
        or phrase.has("asking")
    ):
        return
    label = phrase.before(numbers[0], LINKS)
    is_stated = phrase.is_stated(numbers[0]) or (phrase.has("requesting") and phrase.has("write"))
    others = [
        each for each in phrase.of("WORD") if not phrase.marks(each, "setting", "everyone", "write", "stat", "polite")
    ]
    is_stated &= sum(each.clause == label.clause for each in others) <= _MOST_OTHER_WORDS
    if phrase.marks(label, "stat:tl") and is_stated and numbers[0].value in _TECH_LEVELS:
        setting: Intent = SetTechLevel(int(numbers[0].value))
        says_more = sum(each.clause != label.clause for each in others) > _MOST_OTHER_WORDS and phrase.has("setting")
        intent = InOrder((setting, KeepNote(phrase.text))) if says_more else setting
        yield Candidate("change.tech_level", intent, phrase.chunks)


_PARTS: dict[str, Any] = {part: part for part in ("skills", "weapons", "spells", "advantages")}


def _has_a_sheet(table: Context) -> bool:
    return table.has_sheet or table.is_gm


FRAMES = [
    Frame("look.weapon", "figures", _weapon_figures, addressed_only, is_exact=True),
    Frame("change.tech_level", "stat:tl", _tech_level, addressed_only, is_exact=True),
    Frame("change.figure", "stat NUMBER | stat MODIFIER | pool NUMBER | pool MEASURE", _figures, _has_a_sheet),
    Frame("roll.self_control", "self_control", _self_control, in_play, step=1),
    Frame("change.advantage", "advantage_name | part:advantages | erase", _advantages, _has_a_sheet),
    Frame("change.weapon", "DICE | weapon_figure SKILL | erase SKILL", _weapons, _has_a_sheet),
    Frame("look.detail", "stat | part | advantage_name", _questions, in_play),
]
