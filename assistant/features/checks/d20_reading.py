"""Reads d20 + modifiers, against a target or not."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.features.dice.reading import as_expression, comparison_of, is_goal, summed_terms
from assistant.language.doubt import Doubt
from assistant.language.frames import Candidate
from assistant.language.phrase import LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.language.slots.checks import LOWEST_HYPHENATED_LEVEL
from assistant.language.slots.levels import (
    Evidence,
    counts_things,
    evidence,
    refuse_leftovers,
    whole_number,
)
from assistant.language.slots.modifiers import edge_of, read_modifiers
from assistant.language.slots.names import (
    is_on,
    key_of,
    name_after_verb,
    name_anywhere,
    party_sheets,
    sheet_in_question,
)
from assistant.model.intent import Intent
from assistant.model.requests import D20Check, Modifier
from assistant.model.sheet import Sheet
from assistant.rules.character import SAVE, SCORES
from assistant.rules.expression import Dice, Number, Term
from assistant.rules.terms import Edge

_HIGHEST_TARGET = 60
_EDGES: dict[tuple[str, int | None], Edge] = {
    ("keep_highest", 1): "advantage",
    ("drop_lowest", 1): "advantage",
    ("keep_lowest", 1): "disadvantage",
    ("drop_highest", 1): "disadvantage",
}


def d20_checks(phrase: Phrase) -> Iterator[Candidate]:
    try:
        check: Intent | None = read_d20(phrase)
    except Doubt as doubt:
        check = doubt.intent
    if check is not None and _is_asked_for(phrase):
        used = [
            chunk for kind in ("DICE", "SKILL", "ROLL", "TARGET", "MODIFIER", "NUMBER") for chunk in phrase.of(kind)
        ]
        traits, command = ["doubt"], ""
        if isinstance(check, D20Check):
            # The roll stands where its own skill does, and not at one that the story happens to name.
            used.sort(key=lambda each: each.type != "DICE" and each.value != check.key.removesuffix(SAVE))
            traits = [f"target {check.target is not None}", f"bonus {bool(check.modifiers)}", f"edge {check.edge}"]
            traits.append(f"on sheet {is_on(sheet_in_question(phrase), check.key)}")
            if check.edge and _is_said_with_an_edge(phrase, check):
                traits.append("is set apart")
            command = f"roll {check.name}" if check.name and not (check.target or check.modifiers or check.edge) else ""
        yield Candidate("roll.d20", check, used or phrase.chunks, traits, command=command)


def _is_said_with_an_edge(phrase: Phrase, check: D20Check) -> bool:
    """ "..., atletica con vantaggio"."""
    skills = [each for each in phrase.of("SKILL") if each.value == check.key and not each.lead]
    return any(
        phrase.is_stated(each) and phrase.marks(phrase.after(each, ("PREP", "OF", "AT")), "advantage", "disadvantage")
        for each in skills
    )


def _is_asked_for(phrase: Phrase) -> bool:
    """Overheard, words such as "attack" and "natural" need a roll verb, a die, a fitting number or an edge."""
    has_numbers = phrase.holds("DICE", "MODIFIER") or any(each.value <= _HIGHEST_TARGET for each in phrase.of("NUMBER"))
    has_a_verb = any(
        is_firm(verb) or phrase.context.is_in_play or phrase.marks(verb, "testing") for verb in phrase.of("ROLL")
    )
    if phrase.addressed or has_a_verb or (has_numbers and phrase.holds("DICE", "MODIFIER", "SKILL", "ROLL")):
        return True
    sheet = sheet_in_question(phrase) if edge_of(phrase) else None
    return sheet is not None and (_is_on_it(phrase, sheet) or (sheet.system == "d20" and phrase.holds("SKILL")))


def read_d20(phrase: Phrase) -> D20Check | None:
    """None if the phrase is about other dice, or names a d20 but no target."""
    sheet = sheet_in_question(phrase)
    in_its_terms = phrase.has("d20", "advantage", "disadvantage") or _names_a_term(phrase)
    if is_a_bare_bonus(phrase):
        check = _check(phrase, _target(phrase), edge_of(phrase), [])
        own, *others = check.modifiers
        # What follows a skill's own bonus is no reason for it, and would make it add to an NPC's.
        is_own = own.value >= 0 and not phrase.has("condition")
        return replace(check, modifiers=(Modifier(own.value), *others)) if is_own else check
    if not (in_its_terms or phrase.holds("DICE", "TARGET") or (sheet and sheet.system == "d20")):
        return None
    target, edge = _target(phrase), edge_of(phrase)
    if not phrase.holds("DICE"):
        if (
            sheet
            and sheet.system == "gurps"
            and (not phrase.context.is_gm or phrase.holds("CHARACTER") or _is_on_it(phrase, sheet))
        ):
            # The sheet decides the system, and "to hit" is then whatever the character attacks with.
            only_attacks = {skill.value for skill in phrase.of("SKILL")} == {"attack"} and not phrase.holds("NUMBER")
            return _check(phrase, None, None, []) if only_attacks else None
        if (
            sheet
            and sheet.system == "d20"
            and phrase.holds("SKILL")
            and not (
                target
                or edge
                or is_a_save(phrase)
                or phrase.holds("UNSIGNED")
                or any(evidence(phrase, n) for n in phrase.of("NUMBER"))
            )
        ):
            return None  # It is read as any check, and the sheet then gives it its die.
        is_implied = _is_implied(phrase, target, edge) or (
            sheet and sheet.system == "d20" and (target or edge) and phrase.holds("SKILL")
        )
        return _check(phrase, target, edge, []) if is_implied else None
    terms = summed_terms(phrase)
    die = next((term.operand for term in terms if term.sign == "+" and _is_d20(term)), None)
    if not isinstance(die, Dice) or target is None or comparison_of(target) not in (">", ">="):
        adds_to_a_skill = (
            sheet and die is None and phrase.holds("SKILL") and phrase.before(phrase.of("DICE")[0]).type == "SIGN"
        )
        return (
            _check(phrase, target, edge, terms, on_sheet=True)
            if adds_to_a_skill and sheet and sheet.system == "d20"
            else None
        )
    if die.count == 2 and not (edge := _written_edge(phrase, die) or edge):
        return None
    return _check(phrase, target, edge, [term for term in terms if term.operand is not die])


def _check(
    phrase: Phrase, target: Token | None, edge: Edge | None, terms: list[Term], on_sheet: bool = False
) -> D20Check:
    dice, verbs = phrase.of("DICE"), phrase.of("ROLL")
    sheet = sheet_in_question(phrase)
    owned = [[skill] for skill in phrase.of("SKILL") if is_on(sheet, skill.value)]
    name = name_anywhere(phrase)
    name = (
        owned[-1]
        if owned and name not in owned
        else name or (name_after_verb(phrase, verbs[-1]) if verbs and not dice else [])
    )
    # Here an unsigned number on a name can only be its bonus: "Atletica 5, CD 15".
    unsigned = [*phrase.of("UNSIGNED"), *(n for n in phrase.of("NUMBER") if label_of(n) == "SKILL" and n is not target)]
    if unsigned:
        phrase = phrase.retyped(unsigned[0], "MODIFIER")
    taken = {chunk for chunk in (*name, *dice, target, target and target.label, *phrase.of("CHARACTER")) if chunk}
    modifiers, notes = read_modifiers(phrase, taken)
    if owned and len(modifiers) == 1 and not modifiers[0].reason:
        # With a reason it adds to the sheet's bonus: "+2 che mi aiuta Ilde".
        following = phrase.after(phrase.of("MODIFIER")[0])
        reason = (
            phrase.clause_of(phrase.after(following))
            if following.type == "BUT" and following is not phrase.chunks[-1]
            else []
        )
        modifiers = (Modifier(modifiers[0].value, phrase.quote(*reason)),)
    refuse_leftovers(phrase, [n for n in phrase.of("NUMBER") if n is not target], (dice or verbs or phrase.chunks)[0])
    written = [
        Modifier(-term.operand.value if term.sign == "-" else term.operand.value, term.operand.label)
        for term in terms
        if isinstance(term.operand, Number)
    ]
    other_dice = [term for term in terms if not isinstance(term.operand, Number)]
    return D20Check(
        modifiers=(*written, *modifiers),
        target=_least_total(phrase, target) if target else None,
        edge=edge,
        name=phrase.quote(*name),
        key="" if dice and not on_sheet else _key(phrase, name),
        bonus_dice=as_expression(other_dice) if other_dice else None,
        notes=notes if name else (),
    )


def is_a_bare_bonus(phrase: Phrase) -> bool:
    """ "furtività +4 per i lupi": with no sheet of its own, the party's sheets decide the system."""
    if not phrase.holds("MODIFIER") or phrase.holds("DICE") or phrase.has("everyone") or not phrase.context.is_in_play:
        return False
    signed = [phrase.after(skill, LINKS) for skill in phrase.of("SKILL")]
    if not any(each.type == "MODIFIER" and each.value > -LOWEST_HYPHENATED_LEVEL for each in signed):
        return False
    has_a_level = any(evidence(phrase, n) > Evidence.LOOSE for n in phrase.of("NUMBER") if n is not _target(phrase))
    is_a_d20_table = sheet_in_question(phrase) is None and {each.system for each in party_sheets(phrase)} == {"d20"}
    return is_a_d20_table and not has_a_level


def is_a_save(phrase: Phrase) -> bool:
    """A saving throw on an ability of a d20 sheet, which may have a bonus of its own."""
    if not (phrase.has("saving") and any(skill.value in SCORES for skill in phrase.of("SKILL"))):
        return False
    sheet = sheet_in_question(phrase)
    return {each.system for each in ([sheet] if sheet else party_sheets(phrase))} == {"d20"}


def _key(phrase: Phrase, name: list[Token]) -> str:
    key = key_of(phrase, name)
    return key + SAVE if key in SCORES and is_a_save(phrase) else key


def _is_on_it(phrase: Phrase, sheet: Sheet) -> bool:
    return any(is_on(sheet, skill.value) for skill in phrase.of("SKILL"))


def _target(phrase: Phrase) -> Token | None:
    numbers = phrase.of("NUMBER")
    if named := [number for number in numbers if label_of(number) == "TARGET"]:
        return named[-1]
    for word in phrase.of("TARGET")[-1:]:
        # "la CD per aprirla è 15"
        for number in numbers:
            if number.at > word.at and not number.label and not counts_things(phrase, number):
                return number
    if phrase.holds("DICE"):
        return next((n for n in numbers if is_goal(phrase, n) or label_of(n) == "LEVEL"), None)
    sheet = sheet_in_question(phrase)
    in_d20_terms = (
        phrase.has("d20") or (sheet and sheet.system == "d20") or (_names_a_term(phrase) and phrase.holds("MODIFIER"))
    )
    aimed = (n for n in numbers if is_goal(phrase, n) or phrase.marks(phrase.after(n, ("PREP",)), "to_beat"))
    return next(aimed, None) if in_d20_terms else None


def _is_implied(phrase: Phrase, target: Token | None, edge: Edge | None) -> bool:
    """With no die named, a target class or d20 terms decide; a level to roll under means 3d6."""
    if target and target.label and phrase.marks(target.label, "d20"):
        return True
    level = max((evidence(phrase, n) for n in phrase.of("NUMBER") if n is not target), default=Evidence.STORY)
    if target:
        has_a_bonus = phrase.holds("UNSIGNED") or any(modifier.value > 0 for modifier in phrase.of("MODIFIER"))
        return level <= Evidence.LOOSE and (has_a_bonus or phrase.has("d20"))
    hyphenated = any(modifier.value <= -LOWEST_HYPHENATED_LEVEL for modifier in phrase.of("MODIFIER"))
    return (
        level == Evidence.STORY
        and not hyphenated
        and (phrase.has("d20") or _names_a_term(phrase) or bool(edge and phrase.holds("ROLL", "MODIFIER")))
    )


def _names_a_term(phrase: Phrase) -> bool:
    return not keys_of("d20").isdisjoint([skill.value for skill in phrase.of("SKILL")])


def _is_d20(term: Term) -> bool:
    die = term.operand
    return isinstance(die, Dice) and die.sides == 20 and (die.count == 2 or (die.count == 1 and not die.operators))


def _written_edge(phrase: Phrase, die: Dice) -> Edge | None:
    if len(die.operators) == 1:
        return _EDGES.get((die.operators[0].kind, die.operators[0].value))
    if die.operators or not phrase.has("highest", "lowest"):
        return None
    return "advantage" if phrase.has("highest") != phrase.has("drop") else "disadvantage"


def _least_total(phrase: Phrase, target: Token) -> int:
    """People who say "superare 15" mean the usual rule; only the sign ">" asks for more than the target."""
    return whole_number(phrase, target) + (target.label is not None and phrase.quote(target.label) == ">")
