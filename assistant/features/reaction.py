"""The reaction roll: 3d plus modifiers, where high is good. The GM alone sees it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from assistant.feature import Feature
from assistant.language.frames import ROLL_COMMANDS, Candidate, Frame, Reading, attempt
from assistant.language.phrase import Phrase
from assistant.language.skills import mixed, trait_key
from assistant.language.slots.levels import refuse_leftovers
from assistant.language.slots.modifiers import conditions_in, read_modifiers
from assistant.model.names import fold
from assistant.model.requests import Check, CheckRoll, Modifier, net
from assistant.model.result import HouseRules, Path
from assistant.model.rolls import CheckResult, GameResult
from assistant.model.text import Span
from assistant.play.completion import Completion
from assistant.play.conditioning import with_conditions
from assistant.play.finding import find_character
from assistant.play.levels import mentions
from assistant.replies.checks import modifiers_text
from assistant.replies.explanation import Report
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.dice_source import DiceSource
from assistant.rules.reactions import reaction_level

_VERDICTS = {
    "disastrous": later("💥 *Disastrous* reaction"),
    "very_bad": later("😡 *Very bad* reaction"),
    "bad": later("😠 *Bad* reaction"),
    "poor": later("🙁 *Poor* reaction"),
    "neutral": later("😐 *Neutral* reaction"),
    "good": later("🙂 *Good* reaction"),
    "very_good": later("😊 *Very good* reaction"),
    "excellent": later("🌟 *Excellent* reaction"),
}


class Reaction(CheckRoll, frozen=True):
    needs_level = False
    is_for_the_gm = True


class ReactionResult(CheckResult, frozen=True):
    intent = "reaction"
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + net(self.check.modifiers)

    @property
    def level(self) -> str:
        return reaction_level(self.total)

    def facts(self) -> dict[str, Any]:
        return {"total": self.total, "level": self.level, "modifier": net(self.check.modifiers)}


def _read(phrase: Phrase) -> Iterator[Candidate]:
    words = phrase.marked("reaction")

    def fill() -> Reaction:
        refuse_leftovers(phrase, phrase.of("NUMBER"), words[0])
        modifiers, _ = read_modifiers(phrase, {*words, *phrase.of("CHARACTER")})
        return Reaction(Check(key="reaction", modifiers=modifiers, notes=conditions_in(phrase)))

    if words:
        yield attempt(
            "roll.reaction", [*words, *phrase.of("ROLL"), *phrase.of("MODIFIER"), *phrase.of("DICE")], (), fill
        )


def _complete(request: Reaction, completion: Completion, path: Path) -> Reaction:
    """A player's sheet adds its Charisma and reaction bonus. It is no check, so the scene is not on it."""
    check = request.check
    character = find_character(check.who, completion.exchange)
    if character and character.owner is not None and character.sheet.system == "gurps":
        bonuses = (
            each
            for each in character.sheet.traits
            if each.key == "charisma" or each.key in mixed("terms", "reaction").meanings
        )
        gifts = [each for each in character.sheet.advantages if trait_key(each.name) == "charisma"]
        unsaid = [
            Modifier(each.level or 0, each.name)
            for each in [*bonuses] or gifts
            if not any(mentions(m.reason, fold(each.name)) for m in check.modifiers)
        ]
        check = replace(check, who=character.sheet.name, modifiers=(*unsaid, *check.modifiers))
    return Reaction(with_conditions(check, [replace(each, scene_wide=False) for each in completion.conditions]))


def _resolve(request: Reaction, dice: DiceSource, house: HouseRules) -> GameResult:
    return ReactionResult(request.check, tuple(dice.roll(3, 6)))


def _report(result: ReactionResult, writer: Writer) -> Report:
    modifiers = result.check.modifiers
    headline = joined([writer.say("Reaction roll"), modifiers_text(modifiers, writer)], " ")
    working = " + ".join(map(str, result.faces)) + (f" {signed(net(modifiers))}" if modifiers else "")
    total = [Span(f"{working} = "), Span(writer.number(result.total), "bold")]
    return Report("🤝", headline, (total,), writer.say(_VERDICTS[result.level]))


FEATURE = Feature(
    reading=Reading(frames=[Frame("roll.reaction", "reaction", _read, commands=ROLL_COMMANDS, step=5)]),
    rolls={Reaction: _resolve},
    completions={Reaction: _complete},
    wordings=[Wording(reports={ReactionResult: _report}, help={"gm": [later("`reaction roll +2`")]})],
)
