"""Reads First Aid on someone, a spell with its cost and distance, and a save for half damage."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from msgspec.structs import replace

from assistant.features.combat.aid import cost_on
from assistant.features.combat.reading.sides import is_one_of, named, number_after, read_terms
from assistant.features.combat.values import FirstAid, SaveForHalf, SavesForHalf, Spell
from assistant.language.frames import (
    ROLL_COMMANDS,
    Candidate,
    Frame,
    Subject,
    attempt,
    from_someone_playing,
    groups,
    listed_together,
    speaks_to_all,
    subjects,
)
from assistant.language.phrase import Phrase, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import whole_number
from assistant.language.slots.modifiers import edge_of
from assistant.language.slots.names import is_on, party_sheets
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import Intent, OverLimit
from assistant.model.requests import CallForRoll, Check, D20Check, Modifier
from assistant.model.sheet import Sheet
from assistant.rules.character import ATTRIBUTES, SAVE, SCORES
from assistant.rules.expression import Dice, Number
from assistant.rules.footing import FALLEN
from assistant.rules.skills import DEFAULTS, is_an_attack

_GAP = 5
"""In characters, with room for a preposition."""
_FIRST_AID = "first aid"
_DEATH_SAVE = 10
_PLAIN_ROLLS = ("roll.check", "roll.action", "roll.d20")


def _doers(phrase: Phrase) -> Iterator[tuple[Subject, Sheet]]:
    for subject in subjects(phrase, changes=True):
        sheet = phrase.context.sheet_of(subject.who)
        if sheet and (subject.standing in ("", "own") or phrase.context.is_gm):
            yield subject, sheet


def _level(phrase: Phrase, skill: Token) -> Token | None:
    return next((each for each in phrase.of("NUMBER") if each.label is skill), None)


def _first_aid(phrase: Phrase) -> Iterator[Candidate]:
    skills = [each for each in phrase.of("SKILL") if each.value == _FIRST_AID]
    words = [*skills, *phrase.marked("treat")]
    if not skills and (
        phrase.has("heals_by") or any(phrase.before(each).value == "with" for each in phrase.of("SKILL"))
    ):
        return  # "curo Ilde con Guarigione Minore"
    for healer, sheet in _doers(phrase) if words and not (phrase.has("real_dice") or _asks_leave(phrase)) else ():
        patients = [each for each in named(phrase) if each.who != sheet.name]
        for patient in patients or _unnamed_patient(phrase, sheet):
            wounded = phrase.context.sheet_of(patient.who)
            if wounded and wounded.hp_lost and wounded.system == sheet.system == "gurps":
                used = [*words, *filter(None, (healer.chunk, patient.chunk)), *phrase.of("ROLL")]
                traits = [f"named {bool(skills)}", f"learned {is_on(sheet, _FIRST_AID)}", f"healer {healer.role}"]
                fill = partial(_aid, phrase, sheet.name, patient.who, skills, used)
                found = attempt("fight.aid", [*used, *phrase.of("MODIFIER"), *phrase.of("NUMBER")], traits, fill)
                yield replace(found, subject=replace(patient, role="foe"))


def _asks_leave(phrase: Phrase) -> bool:
    """ "Posso curare Bruno?" is for the GM to answer."""
    is_overheard = phrase.context.has_gm and not (phrase.addressed or phrase.context.is_gm)
    is_done_anyway = any(not phrase.sentence_of(each).asks for each in phrase.of("ROLL"))
    return is_overheard and not is_done_anyway and any(map(phrase.is_questioned, phrase.marked("permission")))


def _unnamed_patient(phrase: Phrase, healer: Sheet) -> list[Subject]:
    """ "Lo medico" is the only other one who needs it."""
    if phrase.has("oneself"):
        return [Subject("self", healer.name)]
    others = party_sheets(phrase) if phrase.has("someone") else []
    hurt = [each for each in others if each.hp_lost and not each.bandaged and each.name != healer.name]
    return [Subject("self", each.name) for each in hurt if len(hurt) == 1]


def _aid(phrase: Phrase, healer: str, patient: str, skills: list[Token], used: list[Token]) -> FirstAid:
    level = _level(phrase, skills[0]) if skills else None
    tl = number_after(phrase, "stat:tl")
    terms = read_terms(phrase, [*used, *filter(None, [level, tl])], {})
    name = phrase.quote(*skills[:1]) or phrase.words.spelling("skills", _FIRST_AID).title()
    check = replace(terms, name=name, key=_FIRST_AID, who=healer, level=level and whole_number(phrase, level))
    return FirstAid(check, patient, whole_number(phrase, tl) if tl else None, is_overruled=phrase.has("overruled"))


def _spells(phrase: Phrase) -> Iterator[Candidate]:
    cost = number_after(phrase, "cost") or _energy(phrase) or next(iter(phrase.measures("fp")), None)
    # A missile that has been cast is thrown with a skill of its own.
    is_thrown = any(is_an_attack(each.value) for each in phrase.of("SKILL")) and phrase.holds("CHARACTER") and not cost
    for caster, sheet in _doers(phrase) if not (phrase.has("real_dice") or is_thrown or _asks_leave(phrase)) else ():
        listed = {each.key for each in sheet.traits if each.kind == "spell"}
        for skill in phrase.of("SKILL") if sheet.system == "gurps" else ():
            is_odd = skill.value not in DEFAULTS and skill.value not in ATTRIBUTES and is_on(sheet, skill.value)
            is_a_spell = skill.value in listed or (is_odd and (phrase.has("cast") or number_after(phrase, "cost")))
            check = Check(phrase.quote(skill), skill.value, who=sheet.name)
            if is_a_spell and (cost or phrase.measures("length") or cost_on(sheet, check) is not None):
                used = [
                    skill,
                    *phrase.marked("cast", "cost", "energy"),
                    *phrase.of("ROLL"),
                    *phrase.of("MEASURE"),
                    *phrase.of("DICE"),
                ]
                traits = [f"cued {phrase.has('cast')} {phrase.holds('ROLL')}", f"costed {cost is not None}"]
                fill = partial(_spell, phrase, check, cost, used)
                counted = [*used, *phrase.of("MODIFIER"), *phrase.of("NUMBER"), *phrase.of("CHARACTER")]
                yield replace(attempt("fight.spell", counted, traits, fill), subject=caster)


def _energy(phrase: Phrase) -> Token | None:
    """ "con 2 di energia", "a 2 point fireball"."""
    numbers = phrase.of("NUMBER") if phrase.has("cast") else []
    return next((each for each in numbers if phrase.has_between(each.end, each.end + _GAP, "energy")), None) or next(
        (replace(each, value=each.value.count) for each in phrase.of("DICE") if _sizes_a_spell(phrase, each)), None
    )


def _sizes_a_spell(phrase: Phrase, dice: Token) -> bool:
    """A missile of "2d" costs 2."""
    is_beside = "SKILL" in (phrase.after(dice).type, phrase.before(dice, ("PREP", "OF", "AT")).type)
    return phrase.has("cast") and is_beside and isinstance(dice.value, Dice) and not phrase.has("damage_word")


def _spell(phrase: Phrase, check: Check, cost: Token | None, used: list[Token]) -> Spell:
    level, lengths = _level(phrase, used[0]), phrase.measures("length")
    metres = ceil(lengths[-1].value[1]) if lengths else 0
    terms = read_terms(phrase, [*used, *filter(None, [level, cost])], {"range": (lengths, -metres)})
    is_counted = not metres or any(each.rule == "range" for each in terms.modifiers)
    modifiers = terms.modifiers if is_counted else (Modifier(-metres, rule="range"), *terms.modifiers)
    check = replace(check, level=level and whole_number(phrase, level), modifiers=modifiers, notes=terms.notes)
    points = int(cost.value[1] if cost.type == "MEASURE" else cost.value) if cost else None
    patients = [each.who for each in named(phrase) if each.who != check.who] or [check.who] * phrase.has("oneself")
    factor = int(phrase.choice("heals_by") or 0) if len(patients) == 1 else 0
    return Spell(
        check, points, patients[0] if factor else "", factor * (points or 0), is_overruled=phrase.has("overruled")
    )


def _saves(phrase: Phrase) -> Iterator[Candidate]:
    numbers = [each for each in phrase.of("NUMBER") if isinstance(each.value, int)]
    targets = [each for each in numbers if label_of(each) in ("TARGET", "AGAINST")]
    targets = targets or [
        each for each in numbers if label_of(each) == "SKILL" or phrase.marks(phrase.before(each), "needs")
    ]
    amounts = [each for each in phrase.of("DICE") if "d20" not in each.word] or [n for n in numbers if n not in targets]
    savers = _savers(phrase) if len(targets) == len(amounts) == 1 else []
    sheets = [sheet for _, sheet in savers]
    skills = [
        s for s in phrase.of("SKILL") if any(is_on(each, s.value) or is_on(each, s.value + SAVE) for each in sheets)
    ]
    if skills and all(each.system == "d20" for each in sheets):
        used = [skills[-1], *targets, *amounts, *phrase.marked("half", "harm", "saving", "cast"), *phrase.of("ROLL")]
        counted = [*used, *phrase.of("MODIFIER"), *phrase.of("CHARACTER")]
        traits = [f"amount {amounts[0].type} saving {phrase.has('saving')} for {savers[0][0].role}"]
        yield replace(
            attempt("fight.save", counted, traits, partial(_saves_of, phrase, sheets, used)), subject=savers[0][0]
        )


def _savers(phrase: Phrase) -> list[tuple[Subject, Sheet]]:
    """Those whom a spell is cast on, else those named, else the sender. Overheard, only if all are the sender's."""
    context, cast = phrase.context, phrase.marked("cast")
    said = [each for each in named(phrase) if not (cast and each.chunk and each.chunk.at < cast[0].at)]
    players = [each.chunk.clause for each in said if each.chunk and each.standing == "player"]
    if context.is_gm and players and not listed_together(phrase, said[:2]):
        # In "Skrix soffia fuoco: Lyra e Mirna TS Destrezza" he is only the cause.
        said = [each for each in said if not (each.standing == "npc" and each.chunk and each.chunk.clause < players[0])]
    if (
        context.is_gm
        and speaks_to_all(phrase)
        and not (players and said)
        and not any(_is_a_saver(phrase, each) for each in said)
    ):
        party = Subject("party", chunk=next(iter(phrase.marked("everyone")), None))
        return [] if phrase.has("excepting") else [(party, sheet) for sheet in party_sheets(phrase)]
    is_at_others = any(
        phrase.before(each.chunk).type in ("PREP", "AT", "UNDER", "NUMBER") for each in said if each.chunk
    )
    if not said or not (context.is_gm or is_at_others or any(each.standing == "own" for each in said)):
        said = [] if cast and is_at_others else [Subject("self")]
    elif not (context.is_gm or phrase.addressed or all(each.standing == "own" for each in said)):
        return []
    plural = {group.kind: group.names for group in groups(phrase) if group.is_plural}
    found = [(each, context.sheet_of(name)) for each in said for name in plural.get(each.who, [each.who])]
    return [(each, sheet) for each, sheet in found if sheet]


def _is_a_saver(phrase: Phrase, subject: Subject) -> bool:
    """In "il Drago soffia: tutti TS Destrezza" the NPC is only the cause, unlike in "tutti i goblin"."""
    if subject.standing != "npc" or subject.chunk is None:
        return True
    everyone = phrase.marked("everyone", "you_all")
    return not any(word.at > subject.chunk.at and word.clause != subject.chunk.clause for word in everyone)


def _saves_of(phrase: Phrase, sheets: list[Sheet], used: list[Token]) -> Intent:
    if len(sheets) > ROLLS_PER_MESSAGE:
        return OverLimit("rolls")
    saves = tuple(_save(phrase, sheet, used) for sheet in sheets)
    return SavesForHalf(saves) if saves[1:] else saves[0]


def _save(phrase: Phrase, sheet: Sheet, used: list[Token]) -> SaveForHalf:
    skill, target, amount = used[:3]
    terms = read_terms(phrase, [*used, *phrase.of("NUMBER")], {})
    key = skill.value + SAVE * (skill.value in SCORES)
    own = [each.level for each in sheet.traits if each.key == (key if is_on(sheet, key) else skill.value)]
    modifiers = tuple(each for each in terms.modifiers if each.reason or each.value not in own)
    damage = amount.value if amount.type == "DICE" else Number(amount.value)
    return SaveForHalf(modifiers, target.value, edge_of(phrase), phrase.quote(skill), key, sheet.name, damage=damage)


def _save_or_suffer(phrase: Phrase) -> Iterator[Candidate]:
    """A player's "TS Destrezza CD 13 o prende 1d8" calls for the save. The dice wait for its outcome."""
    context, foes = phrase.context, [each for each in named(phrase) if each.standing == "npc"]
    targets = [each for each in phrase.of("NUMBER") if label_of(each) == "TARGET"]
    scores = [each for each in phrase.of("SKILL") if each.value in SCORES]
    if context.is_gm or context.system() != "d20" or phrase.has("half") or phrase.asks:
        return
    sheets = (context.sheet_of(name) for name in context.fight.fighters if foes and is_one_of(foes[0], name))
    able = [each.name for each in sheets if each and not each.is_(*FALLEN)]
    if len(foes) == len(targets) == len(scores) == len(able) == 1:
        key, target = scores[0].value + SAVE, whole_number(phrase, targets[0])
        save = D20Check(target=target, name=phrase.quote(scores[0]), key=key)
        yield Candidate("fight.save", CallForRoll(able[0], save, is_a_save=True), phrase.chunks)


def _death_saves(phrase: Phrase) -> Iterator[Candidate]:
    """A bare d20 against 10, from a d20 character who is down."""
    sheet, words = phrase.context.sheet_of(), phrase.marked("saving", "resist:death")
    is_all = all(each in words or each.type in ("ROLL", "AGAINST", "UNDER", "STOP") for each in phrase.chunks)
    if sheet and sheet.system == "d20" and sheet.is_("unconscious") and is_all and not phrase.asks:
        yield Candidate("roll.death_save", D20Check(target=_DEATH_SAVE, name=phrase.quote(*words)), phrase.chunks)


FRAMES = [
    Frame(
        "fight.save",
        "saving suffers DICE SKILL TARGET | saving spell SKILL TARGET",
        _save_or_suffer,
        from_someone_playing,
        is_exact=True,
    ),
    Frame("roll.death_save", "saving resist:death", _death_saves, from_someone_playing, is_exact=True),
    Frame(
        "fight.aid",
        "treat | SKILL CHARACTER | SKILL oneself | SKILL someone",
        _first_aid,
        from_someone_playing,
        ["roll"],
        supersedes=_PLAIN_ROLLS,
    ),
    Frame("fight.spell", "SKILL", _spells, from_someone_playing, ["roll"], supersedes=_PLAIN_ROLLS),
    Frame(
        "fight.save",
        "half SKILL NUMBER",
        _saves,
        from_someone_playing,
        ROLL_COMMANDS[:1],
        supersedes=(*_PLAIN_ROLLS, "roll.dice"),
    ),
]
