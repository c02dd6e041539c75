"""Reads several entries, or a weapon, that are added to a sheet in a sentence."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from msgspec.structs import replace

from assistant.features.sheets.block import read_block
from assistant.features.sheets.cast_reading import first_entry
from assistant.features.sheets.values import WriteSheet
from assistant.language.frames import Candidate, Frame, addressed_only
from assistant.language.phrase import Phrase, is_firm
from assistant.language.scanner import Token
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet

_LONGEST_NAME = 4
_IN_A_NAME = ("WORD", "SKILL", "OF")
_NO_ADDITION = ("attack", "lose", "healing", "undo", "erase", "fight", "turn_word", "experience", "points_word")


def _owner(phrase: Phrase) -> Sheet | None:
    names = {each.value for each in phrase.of("CHARACTER")}
    is_an_order = not (phrase.asks and not phrase.has("requesting")) and not any(map(is_firm, phrase.of("ROLL")))
    if len(names) > 1 or not is_an_order or phrase.has(*_NO_ADDITION):
        return None
    who = names.pop() if names else ""
    may_write = not who or phrase.context.is_gm or phrase.context.standing(who) == "own"
    return phrase.context.sheet_of(who) if may_write else None


def _weapon(phrase: Phrase) -> Iterator[Candidate]:
    """ "Doc has a coach gun, 2d pi, uses Guns (Shotgun)"."""
    sheet, dice = _owner(phrase), phrase.of("DICE")
    phrase = phrase.sentence_of(dice[0]) if dice else phrase
    verb = phrase.marked("arming")[-1:]
    if not (sheet and verb and len(dice) == 1 and verb[0].at < dice[0].at):
        return
    name = _name_after(phrase, verb[0])
    is_d20 = sheet.system == "d20"
    levels = [each for each in phrase.of("MODIFIER" if is_d20 else "NUMBER") if isinstance(each.value, int)]
    is_armed = phrase.has("part:weapons", "harm_type") or (is_d20 and levels)
    if not (name and is_armed) or levels[1:] or (phrase.holds("NUMBER", "MODIFIER", "MEASURE") and not levels):
        return
    title, harm = displayable(phrase.quote(*name)), phrase.choice("harm_type") or ""
    if levels and levels[0].at > dice[0].at and not levels[0].label and not is_d20:
        return
    level = f"{levels[0].value:{'+' * is_d20}}" if levels else ""
    typed = phrase.text[dice[0].start : dice[0].end]
    block = read_block(f"{title} {level} {typed} {harm}", phrase.words.lang, sheet.name, said_d20=is_d20)
    skills = [each.value for each in phrase.of("SKILL") if each not in name]
    for weapon in [each for each in block.sheet.weapons if fold(each.name) == fold(title)][:1]:
        armed = replace(weapon, name=title[:1].upper() + title[1:], skill=skills[0] if skills else weapon.skill)
        yield Candidate(
            "change.weapon.new", WriteSheet(Sheet(sheet.name, sheet.system, weapons=(armed,))), phrase.chunks
        )


def _name_after(phrase: Phrase, verb: Token) -> list[Token]:
    def leads_up(chunk: Token) -> bool:
        return chunk.type not in _IN_A_NAME[:2] or phrase.marks(
            chunk, "arming", "part:weapons", "sheet_word", "me", "on_top"
        )

    rest = dropwhile(leads_up, takewhile(lambda chunk: chunk.type != "DICE", phrase.span(verb.at + 1)))
    words = list(takewhile(lambda chunk: chunk.type in _IN_A_NAME and not phrase.marks(chunk, "deals"), rest))
    while words and words[-1].type == "OF":
        words.pop()
    return words if len(words) <= _LONGEST_NAME else []


def _entries(phrase: Phrase) -> Iterator[Candidate]:
    """ "aggiungi a Ugo Nuotare 13 e un giubbotto di cuoio RD 1"."""
    sheet, first = _owner(phrase), first_entry(phrase)
    verbs = [each for each in phrase.marked("learn") if first and each.at < first.at]
    if not (sheet and first and verbs and phrase.has("stat")) or phrase.has("raise", "lower"):
        return
    text = phrase.text[first.start :]
    block = read_block(text, phrase.words.lang, sheet.name, adds_to_d20=sheet.system == "d20")
    if block.entries > 1 and not any(map(str.isdecimal, "".join(block.unread))):
        yield Candidate("change.entries", WriteSheet(block.sheet), phrase.chunks)


FRAMES = [
    Frame("change.weapon.new", "arming DICE", _weapon, addressed_only, is_exact=True),
    Frame("change.entries", "learn stat SKILL", _entries, addressed_only, is_exact=True),
]
