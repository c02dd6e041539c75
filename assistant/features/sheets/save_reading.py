"""Reads a d20 save's bonus as a change to the sheet: "nel TS su Destrezza ho +5, mettilo in scheda"."""

from collections.abc import Iterator

from assistant.features.sheets.block import read_block
from assistant.features.sheets.detail_reading import sheet_subjects
from assistant.features.sheets.values import WriteSheet
from assistant.language.frames import Candidate, Frame, addressed_only
from assistant.language.phrase import Phrase, is_firm
from assistant.rules.character import SCORES


def _saves(phrase: Phrase) -> Iterator[Candidate]:
    scores = [each for each in phrase.of("SKILL") if each.value in SCORES]
    bonuses, word = phrase.of("MODIFIER"), phrase.marked("saving")
    is_rolled = any(is_firm(each) and each not in word for each in phrase.of("ROLL")) or phrase.holds("TARGET", "DICE")
    if is_rolled or not (word and phrase.has("sheet_word", "write", "proficient")) or len(scores) != len(bonuses):
        return
    subject = sheet_subjects(phrase)[-1:]
    sheet = phrase.context.sheet_of(subject[0].who) if subject else None
    if sheet and sheet.system == "d20" and scores and not phrase.has("asking"):
        label = phrase.words.spelling("terms", "saving")
        listed = (
            f"{label} {phrase.quote(score)} {bonus.value:+}" for score, bonus in zip(scores, bonuses, strict=True)
        )
        block = read_block("; ".join(listed), phrase.words.lang, sheet.name, said_d20=True)
        yield from [Candidate("change.level.save", WriteSheet(block.sheet), phrase.chunks)] * (not block.unread)


FRAME = Frame("change.level.save", "saving SKILL MODIFIER", _saves, addressed_only, ["set", "sheet"], is_exact=True)
