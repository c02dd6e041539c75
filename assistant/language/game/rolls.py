"""Reads one roll: 3d6 against a level, a d20 check or plain dice."""

from msgspec.structs import replace

from assistant.language.game.checks import ReadCheck, best_level, read_check
from assistant.language.game.d20 import read_d20
from assistant.language.game.dice import as_expression, read_dice, summed_terms
from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import Evidence
from assistant.language.game.modifiers import read_modifiers
from assistant.language.game.naming import character_in
from assistant.language.game.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.skills import trait_key
from assistant.model.intent import Unclear
from assistant.model.requests import Attempts, Body, D20Check, DiceRoll, StrengthDamage, SuccessRoll
from assistant.rules.expression import Dice, Number

Roll = SuccessRoll | D20Check | DiceRoll | Attempts | StrengthDamage
_THREE_D6 = Dice(3, 6)


def read_roll(phrase: Phrase) -> Roll | None:
    return read_roll_with_check(phrase)[0]


def read_roll_with_check(phrase: Phrase) -> tuple[Roll | None, ReadCheck | None]:
    if "DICE" in phrase.types and not _rolls_under(phrase):
        if phrase.types.isdisjoint(("NUMBER", "TARGET")):
            return read_dice(phrase), None
        return read_d20(phrase) or read_dice(phrase), None
    if "DICE" not in phrase.types and (d20 := read_d20(phrase)):
        return d20, None
    swings = phrase.has("thrust", "swing") and "SKILL" not in phrase.types
    if (swings or phrase.has("damage_word")) and best_level(phrase)[0] is None:
        return _weapon_damage(phrase), None
    if phrase.has("retry", "until") and (attempts := _attempts(phrase)):
        return attempts
    read = read_check(phrase)
    if read.check.level is None and not read.name:
        return None, None
    return SuccessRoll(read.check), read


def _rolls_under(phrase: Phrase) -> bool:
    """ "3d6 contro 12" and "Furtività 12, tira tre dadi" are success rolls; "3d6 >= 12" is not."""
    if "NUMBER" not in phrase.types:
        return False
    dice = phrase.of("DICE")
    terms = summed_terms(phrase, dice)
    if terms[0].operand != _THREE_D6 or not all(isinstance(term.operand, Number) for term in terms[1:]):
        return False
    level, grade = best_level(phrase)
    if level is None or phrase.has("damage", "crushing", "highest", "lowest") and grade < Evidence.SKILLED:
        return False
    label = level.label
    if label is not None and (label.type == "TARGET" or (label.type == "COMPARE" and label.value != "<=")):
        return False
    if label is None and (phrase.marks(phrase.before(level), "by") or phrase.after(level).word == "#"):
        return False
    if as_expression(terms) != _THREE_D6:
        # GURPS modifies the level and never the dice, so "3d6+2 contro 12" could be meant either way.
        if label is not None and label.type == "COMPARE":
            return False
        raise Doubt(Unclear("modifier_sign", phrase.quote(dice[0])))
    return True


def _weapon_damage(phrase: Phrase) -> StrengthDamage:
    """ "i danni della spada": the dice are on the sheet."""
    start = min(span for cue in ("damage_word", "thrust", "swing") for span in phrase.cues.get(cue, ()))[0]
    words = [c for c in phrase.chunks if c.type in ("WORD", "SKILL") and c.start > start]
    words = [c for c in words if c.clause == words[0].clause and not phrase.marks(c, "thrust", "swing")]
    weapon = phrase.quote(words[0], words[-1]) if words else ""
    character = character_in(phrase)
    modifiers, _ = read_modifiers(phrase, {chunk.at for chunk in phrase.chunks if chunk.type != "MODIFIER"})
    return StrengthDamage(
        body=Body(who=character.value if character else ""),
        modifiers=modifiers,
        played=True,
        kind="thrust" if phrase.has("thrust") else "swing" if phrase.has("swing") else None,
        weapon=weapon,
        weapon_key=trait_key(weapon),
    )


def _attempts(phrase: Phrase) -> tuple[Attempts, ReadCheck] | None:
    measures = [m for m in phrase.of("MEASURE") if not phrase.has_in_clause(m, "past")]
    tries = next((m for m in measures if m.value[0] == "times"), None)
    if tries is None and not phrase.has("until_success"):
        return None
    costs = {m.value[0]: m for m in measures if m is not tries and phrase.has_in_clause(m, "each")}
    penalty = next((m for m in phrase.of("MODIFIER") if _is_per_try(phrase, m)), None)
    spent = [chunk for chunk in (tries, penalty, *costs.values()) if chunk]
    read = read_check(phrase, frozenset(chunk.at for chunk in spent))
    if read.check.level is None and not read.name:
        return None
    amounts = {dimension: measure.value[1] for dimension, measure in costs.items()}
    attempts = Attempts(
        replace(read.check, notes=tuple(note for note in read.check.notes if len(spent) == bool(tries) and tries)),
        tries=int(tries.value[1]) if tries else None,
        fp_cost=int(amounts.get("fp", 0)),
        hp_cost=int(amounts.get("hp", 0)),
        penalty=abs(int(penalty.value)) if penalty else 0,
        seconds_each=amounts.get("time"),
    )
    return attempts, read


def _is_per_try(phrase: Phrase, modifier: Token) -> bool:
    near = phrase.span(modifier.at - 3, modifier.at + 3)
    near = [chunk for chunk in near if chunk.clause == modifier.clause]
    return modifier.value < 0 and phrase.has_between(near[0].start, near[-1].end, "each")
