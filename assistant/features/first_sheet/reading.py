"""Reads the wish for a first sheet, and tells an answer from other requests while a step is open."""

from collections.abc import Iterator

from assistant.features.first_sheet.answers import is_a_question, name_in, new_name_in, with_answer
from assistant.features.first_sheet.values import KIND, LATER, Aside, FirstSheet
from assistant.features.handbook.values import Question
from assistant.features.sheets.block.words import found_at, is_listed
from assistant.language.forms import Match
from assistant.language.frames import Candidate, Command, Frame, Pasted, Reading, SetPhrase
from assistant.language.phrase import Phrase
from assistant.language.scanner import scan
from assistant.language.skills import mixed
from assistant.language.vocabulary import vocabulary
from assistant.model.intent import Intent, Unclear
from assistant.model.names import fold
from assistant.model.requests import D20Check, DiceRoll, SuccessRoll
from assistant.model.sheet import Sheet
from assistant.replies.writer import later
from assistant.rules.character import PRIMARY

_LONGEST_THING = 3


def _free_answer(pasted: Pasted) -> Intent | None:
    """Only what reads as an answer is taken, since a step may stay open for days."""
    if pasted.command or not pasted.addressed or pasted.context.open_question[:1] != (KIND,):
        return None
    text, step, tokens = pasted.text, pasted.context.open_question[1], scan(pasted.text)
    if not tokens or (tokens[0].type == "DICE" and step != "game"):
        return None
    if fold(text) in mixed("list", "enough").meanings:
        return FirstSheet(LATER)
    if is_a_question(text) and not (new_name_in(text) and not is_a_question(text.replace("?", ""))):
        labels = {found_at(tokens, at, "stat")[0] for at, token in enumerate(tokens) if text[token.start].isupper()}
        return Aside() if step == "build" and labels.intersection(PRIMARY) else None
    tag, _, opener = vocabulary(pasted.lang).lexicon.meanings.get(tokens[0].word, (None, (), {}))
    is_a_roll = tag and tag[0] == "ROLL" and tag[1] != "weak" and tokens[1:] and tokens[1].type != "NUMBER"
    if is_a_roll or (opener.keys() & {"SHEET", "NPC"} and not new_name_in(text)):
        return None
    if step == "name":
        return FirstSheet(text) if name_in(text, pasted.lang) else None
    if step in ("weapon", "armor") and is_listed(tokens[0].word, "article") and len(tokens) <= _LONGEST_THING:
        return FirstSheet(text)  # The "uno" of "uno stocco" is no number.
    reads = any(with_answer(step, draft, text, pasted.lang) for draft in (Sheet(""), Sheet("", "d20")))
    return FirstSheet(text) if reads or new_name_in(text) else None


def _in_the_middle(phrase: Phrase, intent: Intent) -> Intent | None:
    is_a_roll = isinstance(intent, SuccessRoll | D20Check | DiceRoll | Unclear)
    if not (is_a_roll or isinstance(intent, Question)) or phrase.context.open_question[:1] != (KIND,):
        return None
    if is_a_roll:
        # Every answer names a skill or a weapon, so it takes a verb or leading dice to ask for a roll.
        return None if phrase.holds("ROLL", "DIE") or phrase.chunks[0].type == "DICE" else FirstSheet(phrase.text)
    return Aside(intent) if is_a_question(phrase.text) else FirstSheet(phrase.text)


def _wishes(phrase: Phrase) -> Iterator[Candidate]:
    if not (phrase.addressed or phrase.has("character_word")):
        return
    if not phrase.holds("NUMBER", "CHARACTER") or phrase.has("newcomer"):
        used = phrase.marked("sheet_word", "newcomer") or phrase.chunks[:1]
        yield Candidate(KIND, FirstSheet(), used, [f"sheet {phrase.context.has_sheet}"], command="create")


def _create(match: Match) -> Intent:
    return FirstSheet(match.rest())


READING = Reading(
    frames=[Frame(KIND, "sheet_word | newcomer", _wishes, lambda table: table.is_in_play and not table.has_sheet)],
    forms={"create": _create},
    phrases={KIND: SetPhrase(FirstSheet())},
    commands={"create": Command(later("/create"), alone=KIND)},
    pasted=_free_answer,
    overrules=_in_the_middle,
)
