"""Reads the rolls that are due: a defense, damage, or one that a wound calls for."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.features.combat.reading.sides import affirmed, is_one_of, owing, read_terms
from assistant.features.combat.resistance import KINDS
from assistant.features.combat.values import Attack, Damage, Defense, PassUp, Resistance
from assistant.features.sheets.values import WriteSheet
from assistant.language.arms import only_adds
from assistant.language.frames import Candidate, Frame, Subject, alike, attempt, from_someone_playing, subjects
from assistant.language.phrase import EDGE, Phrase, is_firm
from assistant.language.scanner import Token
from assistant.language.slots.levels import is_usual, whole_number
from assistant.model.intent import InOrder, Intent, Unclear
from assistant.model.requests import Check, net
from assistant.model.sheet import Sheet, Weapon
from assistant.play.levels import weapons_called
from assistant.rules.character import damage_dice
from assistant.rules.defenses import DODGE_AND_DROP, retreat_bonus
from assistant.rules.expression import Dice, Sum
from assistant.rules.terms import DEFENSES

_PLAIN_ROLLS = ("roll.check", "roll.action")
_NO_WORDS = ("real_dice", "rolled_already")


def defense_words(phrase: Phrase) -> dict[str, list[Token]]:
    found = {
        key: phrase.marked(f"defense:{key}") or [c for c in phrase.of("SKILL") if c.value == key]
        for key in sorted(DEFENSES)
    }
    return {key: words for key, words in found.items() if words}


def _defenses(phrase: Phrase) -> Iterator[Candidate]:
    awaited = phrase.context.fight.awaited
    defenders = [each.who for each in awaited if each.kind == "defense"]
    helpless = [each.other for each in awaited if each.kind == "damage" and each.is_undefended]
    said = {phrase.command: phrase.chunks} if phrase.command in DEFENSES else defense_words(phrase)
    for subject in (
        owing(phrase, defenders + helpless) if not phrase.has(*_NO_WORDS) or not phrase.holds("NUMBER") else ()
    ):
        for key, words in said.items() if phrase.command != "take" else ():
            word = words[-1]
            traits = [
                f"last {all(word.at >= others[-1].at for others in said.values())} of {len(said)}",
                f"denied {not phrase.command and word not in affirmed(phrase, f'defense:{key}', 'defense')}",
                f"of the past {phrase.has_in_clause(word, 'past', 'already')}",
                "is due" if defenders else "not allowed",
            ]
            used = [word, *words, *phrase.marked("retreat", "drops", "overruled"), *phrase.of("ROLL")]
            fill = partial(_defense, phrase, subject, key, [each for each in used if each.type != "MODIFIER"])
            used += [*phrase.of("MODIFIER"), *phrase.of("SKILL"), *phrase.marked("again", "same")]
            yield replace(attempt("fight.defense", used, traits, fill, f"{key} {subject.who}".strip()), subject=subject)
    denied = [each for each in phrase.marked("defend", "defense") if each not in affirmed(phrase, "defend", "defense")]
    words = (
        [*phrase.marked("undefended"), *denied] if not phrase.command else phrase.chunks * (phrase.command == "take")
    )
    for subject in owing(phrase, defenders) if words else ():
        yield Candidate("fight.pass", PassUp(subject.who), words, ["is due", f"denied {bool(denied)}"], subject, "take")


def _defense(phrase: Phrase, subject: Subject, key: str, used: list[Token]) -> Defense:
    level = next((each for each in phrase.of("NUMBER") if each.label and each.label.value == key), None)
    retreat = affirmed(phrase, "retreat")
    drop = affirmed(phrase, "drops") if key == "dodge" and not retreat else []
    options = {"retreat": (retreat, retreat_bonus(key)), "drop": (drop, DODGE_AND_DROP)}
    terms = read_terms(phrase, [*used, *filter(None, [level])], options)
    awaited = (each.who for each in phrase.context.fight.awaited if each.kind == "defense")
    sheet = phrase.context.sheet_of(subject.who) or phrase.context.sheet_of(next(awaited, ""))
    arms = [each for each in phrase.of("SKILL") if sheet and weapons_called(sheet, phrase.quote(each), each.value)]
    arms = [each for each in arms if phrase.before(each).value == "with" or not phrase.has("blow", "attack")]
    check = replace(terms, key=key, who=subject.who, level=level and whole_number(phrase, level))
    weapon = phrase.quote(arms[-1]) if arms and key == "parry" else ""
    return Defense(check, weapon, bool(retreat), bool(drop), is_overruled=phrase.has("overruled"))


def _damage(phrase: Phrase) -> Iterator[Candidate]:
    awaited = phrase.context.fight.awaited
    hitters = [each.who for each in awaited if each.kind == "damage"]
    early = [each.other for each in awaited if each.kind == "defense"]
    words = phrase.marked("damage_word", "hurts") or (
        phrase.chunks if phrase.command else [*filter(is_firm, phrase.of("ROLL"))] * bool(hitters)
    )
    amounts = [
        each
        for each in phrase.chunks
        if each.type in ("NUMBER", "MEASURE")
        and phrase.marks(phrase.after(each, ("OF", "PREP")), "harm", "harm_type", "pool")
    ]
    is_denied = any(phrase.marks(phrase.before(word), "negation") for word in phrase.marked("damage_word"))
    if (
        is_denied
        or (phrase.has("confirming") and not phrase.has("damage_word"))
        or any(phrase.has_in_clause(word, "undo") for word in words)
    ):
        return
    if (
        not words
        or amounts
        or phrase.measures("hp")
        or (phrase.holds("DICE") and not (phrase.command or _extra_dice(phrase)))
    ):
        return
    for subject in owing(phrase, hitters + early):
        used = [*words, *phrase.of("ROLL"), *phrase.of("SKILL"), *phrase.of("DICE"), *phrase.marked("half")]
        traits = ["is due" if hitters else "early", f"cued {phrase.has('damage_word')} {phrase.has('hurts')}"]
        used += phrase.marked("added_damage", "critical", "double", "both", "everyone")
        fill = partial(_damage_of, phrase, subject, [each for each in used if each.type != "MODIFIER"], hitters)
        yield replace(attempt("fight.damage", [*used, *phrase.of("MODIFIER")], traits, fill, "damage"), subject=subject)


def _extra_dice(phrase: Phrase) -> Token | None:
    """ "danni più 2d6", "danni, e ci aggiungo 2d6 di furtivo"."""
    dice, words = phrase.of("DICE"), phrase.marked("damage_word")
    if len(dice) != 1 or not words:
        return None
    joint = phrase.before(dice[0])
    is_signed = (joint.type == "SIGN" and joint.value > 0) or phrase.quote(dice[0]).startswith("+")
    return dice[0] if (is_signed and words[0].at < dice[0].at) or phrase.has("extra") else None


def _damage_of(phrase: Phrase, subject: Subject, used: list[Token], hitters: list[str]) -> Intent:
    adds = net(read_terms(phrase, [*used, *phrase.of("NUMBER"), *phrase.of("DICE")], {}).modifiers)
    damage = Damage(who=subject.who, adds=adds, halved=bool(affirmed(phrase, "half")))
    extra, written = _extra_dice(phrase), phrase.of("DICE")
    is_critical = (
        bool(affirmed(phrase, "critical", "double"))
        and phrase.context.system(subject.who or next(iter(hitters), "")) == "d20"
    )
    if phrase.has("both", "everyone") and subject.role == "self" and hitters[1:] and not (written or is_critical):
        mine = [each for each in hitters if phrase.context.standing(each) != "player"]
        return InOrder(tuple(replace(damage, who=each) for each in mine))
    if not written and (words := affirmed(phrase, "added_damage")):
        sheet = phrase.context.sheet_of(subject.who or next(iter(hitters), ""))
        dice = next((damage_dice(each.damage) for each in (sheet.weapons if sheet else ()) if only_adds(each)), None)
        if dice is None:
            return Unclear("added_dice", phrase.quote(*words), (f"{phrase.text} +", ""), ("1d6", "2d6", "3d6"))
        return replace(damage, extra=dice, doubled=is_critical)
    # Dice with their adds, as in "4d6+3 tra critico e furtivo", are already the whole sum.
    if written and (not extra or (is_critical and isinstance(extra.value, Sum))):
        return replace(damage, expression=written[0].value)
    return replace(damage, extra=extra.value if extra else None, doubled=is_critical)


def keeps_added_dice(phrase: Phrase, intent: Intent) -> Intent | None:
    """A rogue who has said "+2d6 di furtivo" once need not say the dice again."""
    sheet, words = phrase.context.sheet_of(), phrase.marked("added_damage")
    dice = [each for each in phrase.of("DICE") if isinstance(each.value, Dice)]
    is_said = isinstance(intent, Attack | Damage) and intent.extra and len(dice) == 1
    if not (is_said and words and sheet and sheet.system == "d20") or any(map(only_adds, sheet.weapons)):
        return None
    start, end = max(phrase.cues["added_damage"], key=lambda span: span[1] - span[0])
    name = phrase.text[start:end].split()[-1].capitalize()
    name = name if only_adds(Weapon(name)) else phrase.text[start:end].capitalize()
    return WriteSheet(Sheet(sheet.name, "d20", weapons=(Weapon(name, damage=dice[0].word),)))


def _resistances(phrase: Phrase) -> Iterator[Candidate]:
    context = phrase.context
    due = [each for each in context.fight.awaited if each.kind in KINDS]
    skills = [each for each in phrase.of("SKILL") if each.value in ("ht", "iq")]
    others = [each for each in phrase.of("SKILL") if each not in skills and not phrase.marks(each, "resist")]
    words = [*phrase.marked("resist"), *skills, *phrase.of("ROLL")] if not phrase.command else phrase.chunks
    is_plain = not phrase.has("resist") and all(each.type != "WORD" for each in phrase.chunks) and bool(skills)
    is_for_an_npc = context.is_gm and not context.has_sheet and not phrase.holds("CHARACTER", "NUMBER")
    if (
        not words
        or (is_plain and not (phrase.command or (is_for_an_npc and due)))
        or phrase.holds("DICE")
        or phrase.has("real_dice")
    ):
        return
    if not (phrase.command or affirmed(phrase, "resist") or any(map(phrase.is_stated, words)) or phrase.asks):
        return  # "no need to roll"
    if (others and not (phrase.has("resist") or skills)) or _is_a_ruling(phrase, skills):
        return
    found = owing(phrase, [each.who for each in due])
    kind = phrase.choice("resist") or "stun" * (phrase.has("status:stunned") and bool(skills))
    if kind == "recovery" and context.turn_order_runs and not any(each.kind == kind for each in due):
        kind = "stun"  # Nobody rests a day in the middle of a fight.
    if not found and kind in ("stun", "consciousness"):
        sheets = [(each, context.sheet_of(each.who)) for each in subjects(phrase, changes=True)]
        found = [
            each
            for each, sheet in sheets
            if sheet and (sheet.is_("stunned") or (sheet.state.hp and sheet.state.hp.left <= 0))
        ]
    for subject in found:
        traits = [f"cued {phrase.has('resist')} {bool(skills)} {phrase.holds('ROLL')}", f"other skills {bool(others)}"]
        traits += [f"as due {any(each.kind == kind for each in due)}", *["is due"] * bool(due)]
        fill = partial(
            _resistance, phrase, subject, kind if kind in KINDS else "", [w for w in words if w.type != "MODIFIER"]
        )
        roll = attempt("fight.resist", [*words, *phrase.of("MODIFIER")], traits, fill, "resist")
        band = [each.who for each in due if is_one_of(subject, each.who)] if alike(phrase) else []
        if band[1:] and isinstance(roll.intent, Resistance):
            roll = replace(roll, intent=InOrder(tuple(map(roll.intent.made_by, band))))
        yield replace(roll, subject=subject)


def _is_a_ruling(phrase: Phrase, skills: list[Token]) -> bool:
    """The GM's "non tiro, il sacerdote sviene" settles it without dice."""
    verbs = phrase.of("ROLL")
    is_denied = any(phrase.marks(phrase.before(each), "negation") for each in verbs)
    is_a_state = all(phrase.marks(each, "status") for each in phrase.marked("resist")) and phrase.has("resist")
    is_wondered = phrase.asks or phrase.has("supposing", "empty", "trying", "negation")
    return not phrase.command and (is_denied or (is_a_state and not (verbs or skills or is_wondered)))


def _rests(phrase: Phrase) -> Iterator[Candidate]:
    skills = [each for each in phrase.of("SKILL") if each.value == "ht"]
    words = [*phrase.marked("resist:recovery"), *skills, *phrase.of("ROLL")]
    for subject in subjects(phrase, changes=True) if words else ():
        sheet = phrase.context.sheet_of(subject.who)
        is_called = subject.standing == "player" and subject.chunk and phrase.after(subject.chunk).type == "COMMA"
        if sheet and sheet.hp_lost and sheet.system == "gurps" and not is_called:
            used = [*words, *phrase.marked("whole_day", "rest"), *phrase.of("MEASURE")]
            fill = partial(_resistance, phrase, subject, "recovery", used)
            yield replace(attempt("fight.recovery", used, [f"rolled {phrase.holds('ROLL')}"], fill), subject=subject)


def _resistance(phrase: Phrase, subject: Subject, kind: str, used: list[Token]) -> Resistance:
    level = next((each for each in phrase.of("NUMBER") if each.label in used and is_usual(each)), EDGE)
    terms: Check = read_terms(phrase, [*used, level], {})
    stated = None if level is EDGE else whole_number(phrase, level)
    return Resistance(replace(terms, who=subject.who, level=stated, notes=()), kind)


FRAMES = [
    Frame(
        "fight.defense",
        "defense | defend | undefended | SKILL",
        _defenses,
        from_someone_playing,
        [*DEFENSES, "take"],
        supersedes=(*_PLAIN_ROLLS, "follow.again", "follow.too"),
    ),
    Frame(
        "fight.damage",
        "damage_word | hurts | ROLL",
        _damage,
        from_someone_playing,
        ["damage"],
        supersedes=("roll.damage",),
    ),
    Frame(
        "fight.resist", "resist | SKILL | ROLL", _resistances, from_someone_playing, ["resist"], supersedes=_PLAIN_ROLLS
    ),
    Frame("fight.recovery", "whole_day", _rests, from_someone_playing, supersedes=_PLAIN_ROLLS),
]
