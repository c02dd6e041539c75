"""Reads one roll: 3d6 against a level, a d20 check, plain dice, or a weapon's damage."""

from typing import TypeAlias

from assistant.features.checks.values import Attempts
from assistant.features.feats.values import StrengthDamage
from assistant.language.game.doubt import Doubt
from assistant.language.game.phrase import Phrase, label_of
from assistant.language.game.read.attempts import read_attempts
from assistant.language.game.read.checks import ReadCheck, read_check
from assistant.language.game.read.d20 import read_d20
from assistant.language.game.read.dice import comparison_of, read_dice, summed_terms
from assistant.language.game.read.levels import Evidence, best_level, is_usual
from assistant.language.game.read.modifiers import read_modifiers
from assistant.language.game.read.naming import character_in
from assistant.language.skills import trait_key
from assistant.model.intent import Unclear
from assistant.model.requests import Body, D20Check, DiceRoll, SuccessRoll
from assistant.rules.expression import Dice, Number

Roll: TypeAlias = SuccessRoll | D20Check | DiceRoll | Attempts | StrengthDamage

THREE_D6 = Dice(3, 6)
_DAMAGE_CUES = ("damage_word", "thrust", "swing")


def read_roll(phrase: Phrase) -> tuple[Roll | None, ReadCheck | None]:
    """The roll and, if it is made on 3d6, how its check was found."""
    if phrase.holds("DICE"):
        if not _rolls_under(phrase):
            return read_d20(phrase) or read_dice(phrase), None
    elif d20 := read_d20(phrase):
        return d20, None
    elif phrase.has(*_DAMAGE_CUES) and _asks_for_damage(phrase):
        return _weapon_damage(phrase), None
    if phrase.has("retry", "until") and (attempts := read_attempts(phrase)):
        return attempts
    read = read_check(phrase)
    return (SuccessRoll(read.check), read) if read.level or read.name else (None, None)


def _rolls_under(phrase: Phrase) -> bool:
    """ "3d6 contro 12" and "Furtività 12, tira tre dadi" are success rolls; "3d6 >= 12" is not."""
    first, *rest = summed_terms(phrase)
    if first.operand != THREE_D6 or not all(isinstance(term.operand, Number) for term in rest):
        return False
    level, grade = best_level(phrase)
    if level is None or not (level.label or is_usual(level)):
        return False
    if grade < Evidence.AIMED and phrase.of("DICE")[0] not in phrase.sentence_of(level).chunks and rest:
        return False  # a number of the story, in an earlier sentence
    if grade < Evidence.SKILLED and phrase.has("damage", "crushing", "highest", "lowest"):
        return False
    if label_of(level) == "TARGET" or (label_of(level) == "COMPARE" and (rest or comparison_of(level) != "<=")):
        return False
    multiplies_or_repeats = phrase.marks(phrase.before(level), "by") or phrase.after(level).word == "#"
    if multiplies_or_repeats and not level.label:
        return False
    if rest:
        # GURPS modifies the level and never the dice, so "3d6+2 contro 12" could be meant either way.
        raise Doubt(Unclear("modifier_sign", phrase.quote(phrase.of("DICE")[0])))
    return True


def _asks_for_damage(phrase: Phrase) -> bool:
    """ "tiro i danni", "tiro fendente"; in "un fendente con la Spada" the word is only story."""
    return best_level(phrase)[0] is None and (phrase.has("damage_word") or not phrase.holds("SKILL"))


def _weapon_damage(phrase: Phrase) -> StrengthDamage:
    """ "i danni della spada": the dice are on the sheet."""
    word = phrase.first_marked(*_DAMAGE_CUES)
    named = [
        c
        for c in phrase.span(word.at + 1)
        if c.type in ("WORD", "SKILL") and (c.type == "SKILL" or not phrase.marks(c, *_DAMAGE_CUES))
    ]
    weapon = phrase.quote(*[chunk for chunk in named if chunk.clause == named[0].clause])
    character = character_in(phrase)
    modifiers, _ = read_modifiers(phrase, {chunk for chunk in phrase.chunks if chunk.type != "MODIFIER"})
    return StrengthDamage(
        body=Body(who=character.value if character else ""),
        modifiers=modifiers,
        played=True,
        kind="thrust" if phrase.has("thrust") else "swing" if phrase.has("swing") else None,
        weapon=weapon,
        weapon_key=trait_key(weapon),
    )
