"""Which weapon a message names: by its name, by a word made of it, or by the part of the body."""

from itertools import filterfalse, takewhile

from msgspec import Struct

from assistant.features.combat.arms import natural_weapons
from assistant.language.arms import is_ranged, only_adds, skill_for
from assistant.language.phrase import EDGE, Phrase
from assistant.language.scanner import Token
from assistant.model.names import fold
from assistant.model.sheet import Sheet
from assistant.play.levels import weapons_called
from assistant.rules.skills import is_an_attack

_NO_ARM = ("advantage", "disadvantage", "circumstance", "condition", "modifier_noun")

_LONGEST_NAME = 3

_SHORTEST_STEM = 4

MOST_CHOICES = 2


class Arm(Struct):
    name: str = ""
    key: str = ""
    chunk: Token | None = None
    is_listed: bool = True


def arms_named(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    return (
        _unlisted(phrase, sheet)
        or _spell(phrase, sheet)
        or _in_hand(phrase, _listed(phrase, sheet))
        or _natural(phrase, sheet)
        or _knife(phrase, sheet)
    )


def weapons_in_turn(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    """Two that are joined by "e" or "poi", of which neither is drawn or put away."""
    found = {fold(each.name): each for each in (*_natural(phrase, sheet), *_listed(phrase, sheet)) if each.chunk}
    pair = sorted(found.values(), key=lambda each: (each.chunk or EDGE).at)
    if len(pair) != 2 or phrase.has("puts_away", "draws", "negation") or pair[0].chunk is pair[1].chunk:
        return []
    joints = phrase.between(pair[0].chunk or EDGE, pair[1].chunk or EDGE)
    return pair if any(each.type in ("AND", "THEN") for each in joints) else []


def _listed(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    """By name, or by a word made of one: "martellata", "accoltello"."""
    found: dict[str, Arm] = {}
    for chunk in [each for each in phrase.of("SKILL") if not phrase.marks(each, "added_damage")]:
        name, weapons = phrase.quote(chunk), weapons_called(sheet, phrase.quote(chunk), chunk.value)
        is_learned = any(each.key == chunk.value for each in sheet.traits) or phrase.before(chunk).value == "with"
        is_a_bash = chunk.value == "shield" and (
            phrase.before(chunk).type == "OF" or phrase.marks(phrase.after(chunk), "blow")
        )
        if weapons or ((is_an_attack(chunk.value) or is_a_bash) and is_learned):
            found.setdefault(weapons[0].name if weapons else name, Arm(name, chunk.value, chunk))
    for chunk in [each for each in phrase.chunks if each.type in ("WORD", "ROLL", "SKILL")] if not found else ():
        said = fold(phrase.quote(chunk))
        for weapon in filterfalse(only_adds, sheet.weapons[: 8 * MOST_CHOICES]):
            words = [word for word in fold(weapon.name).split() if len(word) >= _SHORTEST_STEM - 1]
            is_made_of = any(word[: max(_SHORTEST_STEM, len(word) - 1)] in said for word in words)
            if is_made_of or (len(said) >= _SHORTEST_STEM and fold(weapon.name).endswith(said)):
                found.setdefault(weapon.name, Arm(weapon.name, fold(weapon.name), chunk))
    return list(found.values())


def _in_hand(phrase: Phrase, arms: list[Arm]) -> list[Arm]:
    """Not one that is put away. Of several, the one that follows "with", or else the one that is drawn."""
    held = [each for each in arms if not phrase.marks(phrase.before(each.chunk or EDGE), "puts_away")]
    wielded = [each for each in held if phrase.before(each.chunk or EDGE).value == "with"]
    drawn = [each for each in held if phrase.marks(phrase.before(each.chunk or EDGE), "draws")]
    return wielded or drawn[-1:] or held


def _knife(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    """ "Pugnalo" is done with a Coltello too, and never with a bow."""
    if not phrase.has("knifes"):
        return []
    knives = [each for each in sheet.weapons if skill_for(sheet, each) == "knife"]
    names = [each.name for each in knives] or [each.name for each in sheet.traits if each.key == "knife"]
    if (
        not names
        and sheet.system == "gurps"
        and sheet.weapons
        and all(is_ranged(sheet, each) for each in sheet.weapons)
    ):
        names = [phrase.words.spelling("skills", "knife").capitalize()]
    return [Arm(name, "knife", phrase.first_marked("knifes")) for name in names[:1]]


def _natural(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    """Whoever bites does so with their bite."""
    part = phrase.choice("strikes_with")
    weapons = natural_weapons(sheet, part) if part else []
    return [Arm(each.name, fold(each.name), phrase.first_marked("strikes_with")) for each in weapons[:1]]


def _spell(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    """A d20 spell that is rolled to hit, which is no weapon whose name has one of its words."""
    words = phrase.marked("spell:aimed") if sheet.system == "d20" else []
    name = phrase.quote(*words)
    is_listed = any(fold(each.name) == fold(name) for each in sheet.weapons)
    return [Arm(name, fold(name), words[-1], is_listed)] if words and not phrase.holds("THEN") else []


def casts_something_else(phrase: Phrase, sheet: Sheet) -> bool:
    """A spell that is no attack must not be taken for a blow with whatever is in hand."""
    words = phrase.marked("spell:unaimed", "spell:harmless")
    words = words or [
        each
        for each in map(phrase.after, phrase.marked("cast"))
        if each.type == "SKILL" and any(trait.key == each.value and trait.kind == "spell" for trait in sheet.traits)
    ]
    is_a_weapon = any(fold(phrase.quote(*words)) in fold(each.name) for each in sheet.weapons)
    has_a_skill = any(is_an_attack(each.value) for each in phrase.of("SKILL") if each not in words)
    return bool(words) and not (is_a_weapon or has_a_skill or phrase.has("attack", "negation"))


def _unlisted(phrase: Phrase, sheet: Sheet) -> list[Arm]:
    """A d20 spell that brings its own bonus: "con dardo tracciante +5"."""
    leads = [*phrase.of("PREP"), *phrase.of("ROLL"), EDGE] if sheet.system == "d20" and phrase.holds("MODIFIER") else []
    for lead in leads:
        rest = phrase.chunks if lead is EDGE else phrase.span(lead.at + 1)
        words = list(takewhile(lambda each: each.type in ("WORD", "OF"), rest))
        is_aimed = lead is EDGE and bool(words[1:]) and phrase.after(words[-1]).type in ("UNDER", "AGAINST")
        is_a_means = is_aimed or lead.value == "with" or phrase.marks(lead, "cast")
        is_a_name = 0 < len(words) <= _LONGEST_NAME and not any(phrase.marks(each, *_NO_ARM) for each in words)
        is_new = is_a_name and not any(words[-1].word in fold(each.name) for each in sheet.weapons)
        if is_a_means and is_new and bonus_to_hit(phrase, words[-1]):
            return [Arm(phrase.quote(*words), fold(phrase.quote(*words)), words[-1], is_listed=False)]
    return []


def bonus_to_hit(phrase: Phrase, name: Token) -> Token | None:
    """With dice of damage of its own, unlike the "+1" of "con benedizione +1"."""
    bonuses = [each for each in phrase.of("MODIFIER") if each.at > name.at and each.value > 0]
    return bonuses[0] if len(bonuses) == 1 and any(each.at > bonuses[0].at for each in phrase.of("DICE")) else None
