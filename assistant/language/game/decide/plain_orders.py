"""Whether the object of an overheard roll verb is dice or a skill, or a cart, a stone, a sigh."""

from assistant.language.game.decide.mood import Order
from assistant.language.game.phrase import LINKS, Phrase, is_firm, label_of
from assistant.language.game.read.checks import LOWEST_LEVEL, ReadCheck
from assistant.language.game.read.dice_words import OPERATOR_CUES
from assistant.language.game.read.levels import HIGHEST_USUAL_LEVEL, Evidence, counts_things, is_usual
from assistant.language.scanner import Token
from assistant.model.names import fold
from assistant.model.requests import D20Check

_NOTATION = {"DICE", "MODIFIER", "FACTOR", "SKILL", "COMPARE", "AGAINST", "TARGET"}
_NOTATION_MARKS = {"SYMBOL", "QUOTE", "STOP", "SIGN", "COMMA", "OF", "PREP"}
_BEFORE_AN_OBJECT = frozenset({"UNDER", "OF", "AGAINST", "COLON", "QUOTE", "CHARACTER"})
_BEFORE_A_NAME = _BEFORE_AN_OBJECT | {"ROLL", "AT", "DIE", "LEVEL", "MEASURE"}
_LEVELS_OF_UNKNOWN_SKILLS = range(6, 23)
_NEAR, _FAR, _FARTHEST = 5, 12, 20
"""Distances from a verb to what it rolls, in chunks."""


def is_notation(phrase: Phrase) -> bool:
    """The whole message is dice notation, with at most game terms or a "# label" beside it."""
    dice = phrase.of("DICE")
    if not dice or phrase.quote(dice[0]).replace(" ", "").isalpha():
        return False
    for chunk in phrase.chunks:
        if chunk.word == "#" and chunk.at > dice[0].at:
            break
        if chunk.type == "NUMBER":
            belongs = chunk.label is not None or phrase.after(chunk).word == "#"
        else:
            belongs = chunk.type in _NOTATION | _NOTATION_MARKS or phrase.marks(
                chunk, *OPERATOR_CUES, "damage", "crushing"
            )
        if not belongs or chunk.lead or "?" in chunk.word:
            return False
    return phrase.chunks[0].type in ("DICE", "NUMBER", "QUOTE", "SKILL")


def orders_dice(phrase: Phrase, order: Order) -> bool:
    dice = phrase.of("DICE")[0]
    is_a_thing = phrase.after(dice).type == "WORD" or phrase.before(dice).type in ("WORD", "LINK")
    if dice.lead in ("the", "my") and dice.word[0] == "d" and is_a_thing:
        return False  # "il mio d20 preferito"
    return any(_rolls_dice(phrase, verb, dice) for verb in order.verbs)


def _rolls_dice(phrase: Phrase, verb: Token, dice: Token) -> bool:
    firm, sized = is_firm(verb), dice.word[-1] != "d"
    if firm and sized:
        reaches = verb.at < dice.at or verb.clause == dice.clause or phrase.after(verb).type in ("EDGE", "STOP")
        return reaches and abs(verb.at - dice.at) <= _FAR
    # "butta due dadi nel brodo" and "uso la 3d" need more than a verb to be rolls.
    casts, following = firm or phrase.marks(verb, "casting"), phrase.after(dice)
    for_damage = phrase.has("damage", "crushing")
    if phrase.before(dice, _BEFORE_AN_OBJECT) is not verb:
        fully_written = sized and (dice.word[0] != "d" or not dice.lead)
        return casts and verb.at < dice.at and (fully_written or (for_damage and dice.at - verb.at <= _NEAR))
    if not (casts or sized) and phrase.quote(dice).lower() == dice.word:
        return False
    ends_there = following.type not in ("WORD", "PREP", "AT", "OF")
    return ends_there or for_damage or (casts and sized) or (firm and following.value == "for")


def orders_d20(phrase: Phrase, order: Order, check: D20Check) -> bool:
    numbers = (check.target is not None) + bool(check.modifiers)
    if numbers + bool(order.firm) >= 2:
        return True
    taken = [skill for skill in phrase.of("SKILL") if takers(phrase, order.verbs, skill)]
    return bool(taken and (numbers or order.firm)) and (bool(check.modifiers) or _ends_the_name(phrase, taken[0]))


def orders_check(phrase: Phrase, order: Order, read: ReadCheck) -> bool:
    if order.firm and read.evidence == Evidence.SKILLED and (read.check.level or 0) >= LOWEST_LEVEL:
        return True
    taking = takers(phrase, order.verbs, read.name[0]) if read.name else []
    modified = bool(read.check.modifiers)
    if read.level is None or read.check.level is None:
        return _orders_by_name(phrase, taking, read)
    if read.evidence == Evidence.SKILLED:
        if read.check.level < LOWEST_LEVEL:
            return any(verb in order.firm for verb in taking) and phrase.is_capitalised(read.name[0])
        return bool(taking or (modified and phrase.has("testing")))
    if all(abs(verb.at - read.level.at) > _FARTHEST for verb in order.verbs):
        return False
    if read.known:
        near = is_usual(read.level) and read.level.lead != "the" and abs(read.level.at - read.name[-1].at) <= _NEAR
        plain = (bool(taking) and (near or modified or bool(order.firm))) or (
            bool(order.firm) and (modified or read.evidence >= Evidence.AIMED)
        )
        return plain and LOWEST_LEVEL <= read.check.level <= HIGHEST_USUAL_LEVEL
    if read.check.level not in _LEVELS_OF_UNKNOWN_SKILLS:
        return False
    if not read.name and label_of(read.level) != "LEVEL":
        return _orders_by_level(phrase, order, read.level, modified)
    return _orders_an_unknown_skill(phrase, order, taking, read, read.level)


def _orders_by_name(phrase: Phrase, taking: list[Token], read: ReadCheck) -> bool:
    """ "tiro Scassinare" asks; "tiro la lancia", "una prova di forza" and "dista un tiro di balestra" tell a story."""
    taking = [
        v
        for v in taking
        if not v.lead
        or phrase.before(v).type not in ("WORD", "AT", "PREP", "LINK")
        or phrase.has_in_clause(v, "polite", "everyone")
    ]
    firm, modified = any(is_firm(verb) for verb in taking), bool(read.check.modifiers)
    if not taking:
        return False
    spelled_right = fold(phrase.quote(read.name[0])).startswith(read.name[0].word)
    if not read.known or not (spelled_right or firm):
        is_all_of_it = (
            phrase.context.has_sheet
            and phrase.clause_of(read.name[0])[1:] == read.name
            and phrase.chunks[0].type == "ROLL"
            and not read.name[0].lead
        )
        return firm and (modified or is_all_of_it) and phrase.is_capitalised(read.name[0])
    # A weak verb is enough when the message is nothing else: "faccio una prova di Udito".
    bare = all(chunk in read.name or chunk.type in _BEFORE_A_NAME for chunk in phrase.chunks)
    announced = bare and (len(phrase.of("ROLL")) > 1 or phrase.marks(taking[-1], "testing"))
    for_a_purpose = firm and (
        phrase.before(read.name[0]).value == "for" or phrase.has("until_success")
    )  # "tiro per intimidire la guardia"
    counted = bool(phrase.measures("times")) and phrase.has("retry")
    return for_a_purpose or ((firm or modified or announced or counted) and _ends_the_name(phrase, read.name[-1]))


def _orders_by_level(phrase: Phrase, order: Order, level: Token, modified: bool) -> bool:
    """ "tiro sotto il 14" asks; "I roll a 12" reports, and "we roll at 9" sets a time."""
    if phrase.before(level, LINKS | {"UNDER", "AGAINST", "COMPARE", "DICE", "DIE"}) not in order.firm:
        return False
    at = phrase.before(level)
    sets_a_time = at.type == "AT" and phrase.before(phrase.before(at)).type == "WORD"
    return modified or not (level.lead == "a" or sets_a_time or phrase.after(level).type in ("OF", "LINK"))


def _orders_an_unknown_skill(phrase: Phrase, order: Order, taking: list[Token], read: ReadCheck, level: Token) -> bool:
    """ "tiro galateo 7" asks; "tiro il carretto fino alla stalla 9" does not."""
    name, modified = read.name, bool(read.check.modifiers)
    capitalised = bool(name) and phrase.is_capitalised(name[0])
    if label_of(level) == "LEVEL":
        return bool(order.firm) or modified or capitalised
    if modified:
        return bool(order.firm) or (bool(taking) and capitalised)
    adjoins = phrase.before(level, ("COLON", "OPEN", "QUOTE", "CLOSE", "LINK")) is name[-1]
    introduced = phrase.before(name[0]).type in ("UNDER", "OF") or name[0].lead == "my"  # "tiro su galateo a 7"
    tied = capitalised or adjoins or (introduced and phrase.before(level).type in ("AT", "OF"))
    ends_there = (capitalised or not counts_things(phrase, level)) and level.lead != "the"
    return tied and ends_there and any(v in order.firm or (capitalised and phrase.marks(v, "testing")) for v in taking)


def takers(phrase: Phrase, verbs: list[Token], name: Token) -> list[Token]:
    """The verbs whose object the name is."""
    return [verb for verb in verbs if _takes(phrase, verb, name)]


def _takes(phrase: Phrase, verb: Token, name: Token) -> bool:
    """The name is the verb's object in the way that a skill is, and a thrown or pulled thing is not."""
    if name.at < verb.at:
        return phrase.after(name, ("SKILL", "WORD")) is verb and name.lead in (
            ("", "a", "my") if name.type == "SKILL" else ("a", "my")
        )
    between = [c for c in phrase.between(verb, name) if not phrase.marks(c, "secret", "secretly", "everyone", "again")]
    if not all(chunk.type in _BEFORE_A_NAME or chunk.value in ("for", "with", "cause") for chunk in between):
        return False
    if between and between[-1].value == "with" and not name.lead and not phrase.is_capitalised(name):
        return phrase.holds("NUMBER", "MODIFIER")  # "tiro con forza"
    is_a_thing = name.lead in ("the", "a") and not between and not phrase.is_capitalised(name)
    return not is_a_thing or (name.type == "SKILL" and not phrase.marks(name, "weapon"))


def _ends_the_name(phrase: Phrase, name: Token) -> bool:
    """ "in the dark" and a table's condition go on about the roll; "la storia del regno" about something else."""
    following = phrase.after(name)
    if following.type not in ("WORD", "OF") or phrase.holds("CHARACTER") or phrase.has("secretly"):
        return True
    return phrase.marks(following, "placing") or any(c.startswith(following.word) for c in phrase.context.conditions)
