"""Reads the answer to one step, which may be a label, values, or a sentence that holds either."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from assistant.features.first_sheet.choices import CHOICES, improvised, trained
from assistant.features.first_sheet.values import DONE
from assistant.features.sheets.block import read_block
from assistant.features.sheets.block.introductions import announced_name, introduced_name, is_talk
from assistant.features.sheets.block.naming import statistics_start
from assistant.features.sheets.block.words import any_of, found_at, is_listed
from assistant.features.sheets.merging import merged
from assistant.features.sheets.outfits import outfit_in, past_the_lead
from assistant.language.forms import bare
from assistant.language.lexicon import Lexicon
from assistant.language.scanner import Token, scan
from assistant.language.skills import mixed
from assistant.language.vocabulary import vocabulary
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet
from assistant.replies.writer import Writer
from assistant.rules.character import PRIMARY

_LONGEST_NAME = 5
_PIECES = re.compile("[,;.]")
_A_BARE_FIGURE = re.compile(r"\d+ ?[,;]")
_NO_SKILL = ("throwing", "running", "writing", "history")
"""In a sentence these are more likely verbs and plain nouns."""


@cache
def _words(lang: str) -> Writer:
    return Writer(lang)


def label_meant(answer: str, labels: Iterable[str], lang: str) -> str:
    return next((label for label in labels if fold(answer) in (fold(label), fold(_words(lang).term(label)))), "")


def name_in(answer: str, lang: str) -> str:
    """The whole answer, unless it is a sentence."""
    first = bare(answer.partition(",")[0])
    meaning = vocabulary(lang).lexicon.meanings.get(fold(first), (None, (), {}))
    is_a_request = bool(meaning[2].keys() & {"PHRASE", "ADDRESSED_PHRASE"}) or _opens_with(first, "show")
    is_a_button = any(label_meant(answer, (*labels, DONE), lang) for labels in CHOICES.values())
    if is_a_request or is_a_button or statistics_start(answer) < len(answer):
        return ""
    if not (is_talk(first) or announced_name(answer)) and len(first.split()) <= _LONGEST_NAME:
        return _as_a_name(first)
    found = introduced_name(answer)
    return _as_a_name(answer[found[0] : found[1]]) if found else ""


def new_name_in(answer: str) -> str:
    """Of the character, and not of "a sword called Sting"."""
    found = announced_name(answer)
    if found is None or any(map(str.isdecimal, answer)) or _choices_in(answer[: found[0]], "weapon"):
        return ""
    return _as_a_name(answer[found[0] : found[1]])


def _as_a_name(words: str) -> str:
    name = displayable(bare(words))
    return (name.title() if name.islower() else name) if fold(name) else ""


def _opens_with(answer: str, cue: str) -> bool:
    tokens = scan(answer)
    return bool(tokens and mixed("cues", cue).longest(tokens, 0)[0])


def is_a_question(answer: str) -> bool:
    tokens = scan(answer)
    explains = any(mixed("cues", "explaining").longest(tokens, at)[0] for at in range(len(tokens)))
    return "?" in answer or explains or _opens_with(answer, "asking")


def with_answer(step: str, draft: Sheet, answer: str, lang: str) -> tuple[Sheet, bool] | None:
    """The draft, and whether the step is closed whatever the draft holds. None if the words are no answer."""
    label = label_meant(answer, CHOICES[step], lang)
    if figure := _only_figure(step, draft, answer):
        answer = f"{figure} {next(each.value for each in scan(answer) if each.type == 'NUMBER')}"
    elif step == "build" and draft.system == "d20" and draft.attributes and _A_BARE_FIGURE.match(answer):
        answer = f"HP {answer}"
    if not label and step in ("weapon", "armor") and not figure:
        outfit = outfit_in(answer, draft, lang)
        is_armed = outfit.values.weapons or outfit.values.armor or "db" in outfit.values.attributes
        if is_armed and not outfit.unread and not (step == "armor" and _choices_in(answer, step)):
            return merged(draft, outfit.values), False
    if not label and step != "game" and any(map(str.isdecimal, answer)):
        tokens = scan(answer)
        start = past_the_lead(tokens) if step == "skills" else 0
        listed = answer[tokens[start].start :] if 0 < start < len(tokens) else answer
        # "è una ladra, quindi Furtività 12", "Ada dice di mettere anche Nuotare 11"
        listed = re.sub(rf"(?:(?<=, )|^\w+ (?:[a-zà-ù]+ )+)(?:{any_of('chatter')} )+(?=[A-Z])", "", listed)
        block = read_block(listed, lang, "", said_d20=draft.system == "d20")
        is_read = block.entries and not any(map(str.isdecimal, "".join(block.unread)))
        return (
            (merged(draft, block.sheet), step == "skills" and has_skills(block.sheet))
            if is_read and block.sheet.system == draft.system
            else None
        )
    if step == "skills" and not label and (names := _skills_in(answer)):
        for name in names:
            draft = merged(draft, trained(draft, name))
        return draft, False
    labels = [label] if label else _choices_in(_before_a_comparison(answer), step)
    if len(labels) == 1 or (labels and step == "weapon"):
        for each in labels:
            values = CHOICES[step][each](draft, _words(lang).term(each))
            draft = replace(draft, system=values.system) if step == "game" else merged(draft, values)
        return draft, step != "skills"
    if step == "weapon" and not labels and (thing := _thing_in(answer)):
        return merged(draft, improvised(draft, thing)), True
    is_done = label_meant(answer, [DONE], lang) or (not labels and DONE in _said(answer, mixed("choice")))
    if step == "weapon" and label_meant(answer, [DONE], lang):
        return draft, False  # The button of the step before.
    return (draft, True) if is_done and step not in ("game", "build") else None


def _only_figure(step: str, draft: Sheet, answer: str) -> str:
    """The label of the one number in "16", or in "corazza a scaglie e scudo, ho 16 di CA"."""
    tokens = scan(answer)
    if step == "build" and draft.system == "d20" and draft.attributes:
        label, keys = "HP", {"hp", "fp", "pool"}
    elif step == "armor":
        label, keys = ("AC", {"armor_class"}) if draft.system == "d20" else ("DR", set())
    else:
        return ""
    is_labelled = any(found_at(tokens, at, "stat")[0] in keys for at in range(len(tokens)))
    figures = [each.type for each in tokens if each.type in ("NUMBER", "DICE")]
    return label if figures == ["NUMBER"] and (is_labelled or len(tokens) == 1 or label == "AC") else ""


def has_skills(sheet: Sheet) -> bool:
    weapons = {fold(each.name) for each in sheet.weapons}
    others = (*PRIMARY, "wisdom", "charisma", "armor_class", "initiative")
    return any(each.key not in others and fold(each.name) not in weapons for each in sheet.traits)


def _choices_in(answer: str, step: str) -> list[str]:
    labels = [label for label in _said(answer, mixed("choice")) if label in CHOICES[step] and step != "skills"]
    return [label for label in labels if label != "Nothing"] or labels


def _before_a_comparison(answer: str) -> str:
    """ "più intelligente che forte"."""
    tokens = scan(answer)
    more = next((at for at, each in enumerate(tokens) if is_listed(each.word, "more")), len(tokens))
    return next((answer[: each.start] for each in tokens[more + 2 :][:1] if is_listed(each.word, "than")), answer)


def _thing_in(answer: str) -> str:
    """ "con l'ombrello", "è una suora! al massimo un ombrello"."""
    tokens = [each for each in scan(answer) if each.type == "WORD"]
    if (
        tokens[2:]
        and is_listed(tokens[-2].word, "article")
        and any(is_listed(each.word, "but") for each in tokens[-4:])
    ):
        tokens = tokens[-2:]
    leads = [each for each in tokens[:-1] if is_listed(each.word, "article") or is_listed(each.word, "with")]
    is_plain = bool(leads) and len(leads) == len(tokens) - 1 and not is_talk(tokens[-1].word) and "?" not in answer
    return answer[tokens[-1].start : tokens[-1].end].capitalize() if is_plain else ""


def _skills_in(answer: str) -> list[str]:
    found = _said(answer, mixed("skills")) | _said(answer, mixed("d20"))
    return _other_skills(answer, found.values()) + [
        name[:1].upper() + name[1:]
        for key, name in found.items()
        if key not in (*_NO_SKILL, "attack") or len(found) == 1
    ]


def _other_skills(answer: str, known: Collection[str]) -> list[str]:
    """ "anche erboristeria", "conosce le erbe e il latino": single unknown words, after one that announces a skill."""
    found = []
    for piece in _PIECES.split(answer):
        tokens = scan(piece)
        leads = [mixed("list", "knows").longest(tokens, at) for at in range(len(tokens))]
        end = max((end for key, end in leads if key), default=0)
        rest = [each for each in tokens[end:] if not is_listed(each.word, "article")]
        is_announced = end or (tokens and is_listed(tokens[0].word, "and"))
        runs = [list(run) for is_joint, run in groupby(rest, lambda each: is_listed(each.word, "and")) if not is_joint]
        for [word] in [run for run in runs if len(run) == 1 and is_announced]:
            if word.type == "WORD" and not (is_talk(word.word) or any(word.word in fold(name) for name in known)):
                found.append(piece[word.start : word.end].capitalize())
    return found


def _said(answer: str, listed: Lexicon[str]) -> dict[str, str]:
    """The entries that the answer holds and does not deny, by key and as typed."""
    tokens, found, at, is_denied = scan(answer), {}, 0, False
    while at < len(tokens):
        key, end = listed.longest(tokens, at)
        if key and not is_denied:
            found[key] = answer[tokens[at].start : tokens[end - 1].end]
        elif not key:
            is_denied = _goes_on(tokens[at]) and (is_denied or tokens[at].word in mixed("cues", "negation").meanings)
        at = end if key else at + 1
    return found


def _goes_on(token: Token) -> bool:
    return token.type == "WORD" and token.word not in mixed("list", "but").meanings
