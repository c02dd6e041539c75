"""The Fright Check: Will, at 13 at most, and on a failure the total to look up."""

from typing import Any

from msgspec.structs import replace

from assistant.feature import Feature
from assistant.language.skills import mixed
from assistant.model.requests import CheckRoll, Modifier
from assistant.model.result import HouseRules, Path
from assistant.model.rolls import GameResult, SuccessResult
from assistant.model.sheet import Sheet
from assistant.model.text import Text
from assistant.play.completion import Completion
from assistant.play.gaps import require_level
from assistant.play.levels import mentions
from assistant.replies.checks import check_with_chance, faces_text, reasoned_outcome
from assistant.replies.explanation import Report
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.dice_source import DiceSource
from assistant.rules.reactions import FRIGHT_TABLE_PAGE, HIGHEST_FRIGHT_LEVEL, REFLEXES_AGAINST_FRIGHT
from assistant.rules.success import roll_against


class FrightCheck(CheckRoll, frozen=True):
    pass


class FrightResult(SuccessResult, frozen=True):
    table_dice: tuple[int, ...] = ()

    @property
    def table_total(self) -> int:
        return sum(self.table_dice) + self.roll.margin

    def facts(self) -> dict[str, Any]:
        return super().facts() | ({} if self.succeeded else {"fright_total": self.table_total})


def _complete(request: FrightCheck, completion: Completion, path: Path) -> FrightCheck:
    """A Fright Check written on a sheet, or given as a level, already counts Combat Reflexes."""
    check = request.check
    character = completion.roller(check)
    said = [note for note in check.notes if _names_the_advantage(note)]
    # In "-4 with Combat Reflexes" the words are no reason for the penalty.
    said += [each.reason for each in check.modifiers if each.value < 0 and _names_the_advantage(each.reason)]
    is_derived = character is not None and check.level is None and "fright" not in character.sheet.attributes
    sheet = character.sheet if character else Sheet("")
    listed = [each.name for each in sheet.advantages] + [each.name for each in sheet.traits]
    on_sheet = list(filter(_names_the_advantage, listed))
    reasons = said or (on_sheet if is_derived else [])
    if reasons and not any(each.value > 0 and _names_the_advantage(each.reason) for each in check.modifiers):
        notes = tuple(note for note in check.notes if note not in said)
        others = [replace(each, reason="") if each.reason in said else each for each in check.modifiers]
        check = replace(check, modifiers=(*others, Modifier(REFLEXES_AGAINST_FRIGHT, reasons[0])), notes=notes)
    return FrightCheck(completion.check(check, character, (*path, "check")))


def _names_the_advantage(words: str) -> bool:
    return any(mentions(words, name) for name in mixed("advantage", "combat_reflexes").meanings)


def _resolve(request: FrightCheck, dice: DiceSource, house: HouseRules) -> GameResult:
    require_level(request.check, "check")
    check = request.check
    if check.effective > HIGHEST_FRIGHT_LEVEL:
        check = replace(check, cap=HIGHEST_FRIGHT_LEVEL)
    # No level is too low to be frightened at.
    roll = roll_against(check.effective, dice, defense=True, thrown=check.thrown)
    return FrightResult(check, roll, () if roll.succeeded else tuple(dice.roll_3d6()))


def _report(result: FrightResult, writer: Writer) -> Report:
    verdict = reasoned_outcome(result.roll, writer)
    return Report(
        "😱",
        check_with_chance(result.check, writer),
        (faces_text(result.roll, writer),),
        verdict,
        [_total(result, writer)],
    )


def _summary(result: FrightResult, writer: Writer) -> Text:
    total = (
        writer.say(
            "😱 fear *{total}*, which the GM looks up on {page}", total=result.table_total, page=FRIGHT_TABLE_PAGE
        )
        if not result.succeeded
        else []
    )
    return joined([writer.summary(SuccessResult(result.check, result.roll)), total], " · ")


def _steps(result: FrightResult, writer: Writer) -> Text:
    rule = writer.say("A Fright Check is rolled at {most} at most, whatever the modifiers.", most=HIGHEST_FRIGHT_LEVEL)
    return joined([writer.steps(SuccessResult(result.check, result.roll)), rule, _total(result, writer)])


def _total(result: FrightResult, writer: Writer) -> Text:
    if result.succeeded:
        return []
    return writer.say(
        "Fear takes hold: {dice} + margin {margin} = *{total}*, and higher is worse. "
        "The GM says what happens (Basic Set, page {page}).",
        page=FRIGHT_TABLE_PAGE.removeprefix("B"),
        dice=" + ".join(map(str, result.table_dice)),
        margin=result.roll.margin,
        total=result.table_total,
    )


FEATURE = Feature(
    checks={"fright": FrightCheck},
    rolls={FrightCheck: _resolve},
    completions={FrightCheck: _complete},
    wordings=[
        Wording(
            reports={FrightResult: _report},
            summaries={FrightResult: _summary},
            steps={FrightResult: _steps},
            help={"rolls": [later("`roll Fright Check -2`")]},
        )
    ],
)
