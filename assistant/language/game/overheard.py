"""Whether a message that was not addressed to the assistant plainly asks it for a roll."""

from assistant.language.game.checks import ReadCheck
from assistant.language.game.levels import Evidence
from assistant.language.game.phrase import EDGE, LINKS, Phrase
from assistant.language.scanner import Token
from assistant.model.requests import D20Check

_NOTATION = frozenset(
    {"DICE", "NUMBER", "MODIFIER", "COMPARE", "AGAINST", "TARGET", "SYMBOL", "SKILL", "QUOTE", "STOP", "SIGN", "OF"}
    | {"COMMA", "PREP", "FACTOR"}
)
_DICE_WORDS = ("damage", "crushing", "advantage", "disadvantage", "keep", "drop", "highest", "lowest")
_NAME_OPENERS = frozenset({"UNDER", "OF", "AGAINST", "COLON", "QUOTE", "ROLL", "CHARACTER"})
_FARTHEST_VERB = 20
_LOWEST_UNKNOWN_LEVEL = 6
_HIGHEST_UNKNOWN_LEVEL = 22


def is_notation(phrase: Phrase) -> bool:
    """The whole message is dice notation, with at most game terms or a "# label" beside it."""
    if "DICE" not in phrase.types or not any(c.isdigit() or c in "%f" for c in phrase.quote(phrase.of("DICE")[0])):
        return False
    for chunk in phrase.chunks:
        if chunk.word == "#" and chunk.at > phrase.of("DICE")[0].at:
            return True
        if (
            (chunk.type not in _NOTATION and not phrase.marks(chunk, *_DICE_WORDS))
            or chunk.lead
            or "?" in chunk.word
            or (chunk.type == "NUMBER" and not chunk.label and phrase.after(chunk).word != "#")
        ):
            return False
    return phrase.chunks[0].type in ("DICE", "NUMBER", "QUOTE", "SKILL")


def orders_dice(phrase: Phrase, verbs: list[Token]) -> bool:
    dice = phrase.of("DICE")[0]
    if dice.lead in ("the", "my") and dice.word[0] == "d" and phrase.after(dice).type == "WORD":
        return False
    for verb in verbs:
        direct = phrase.before(dice, _NAME_OPENERS - {"ROLL"}) is verb
        sizeless = dice.word[-1] == "d"
        if verb.value == "weak" or sizeless:
            complete = phrase.after(dice).type not in ("WORD", "PREP", "AT", "OF") or phrase.has("damage", "crushing")
            throws = verb.value != "weak" or phrase.marks(verb, "casting")
            named = verb.at < dice.at <= verb.at + 5 and phrase.has("damage", "crushing")
            if (
                direct
                and (
                    complete or (throws and not sizeless) or verb.value != "weak" and phrase.after(dice).value == "for"
                )
            ) or (throws and named):
                return not (sizeless and not throws and dice.lead != "a" and dice.word == phrase.quote(dice).lower())
            if throws and not sizeless and verb.at < dice.at and ("+" in dice.word or dice.word[0] != "d"):
                return True
        elif verb.at < dice.at or phrase.after(verb).type in ("EDGE", "STOP") or verb.clause == dice.clause:
            return abs(verb.at - dice.at) <= 12
    return False


def orders_d20(phrase: Phrase, verbs: list[Token], check: D20Check) -> bool:
    numbered = check.target is not None or bool(check.modifiers)
    strong = any(verb.value != "weak" for verb in verbs)
    if strong and numbered:
        return True
    named = any(_takes_name(phrase, verb, skill) for verb in verbs for skill in phrase.of("SKILL"))
    return (named and (strong or numbered) and _ends_there(phrase)) or (
        check.target is not None and bool(check.modifiers)
    )


def orders_check(phrase: Phrase, verbs: list[Token], read: ReadCheck) -> bool:
    strong = [verb for verb in verbs if verb.value != "weak"]
    name, level = read.name, read.level
    modified = bool(read.check.modifiers)
    if level is None:
        # "tiro Scassinare" asks; "tiro la lancia" and "una prova di forza" tell a story.
        taken = [
            verb for verb in verbs if name and _takes_name(phrase, verb, name[0]) and not _is_told_of(phrase, verb)
        ]
        if not (taken and read.known):
            return (
                modified
                and bool(name)
                and any(verb.value != "weak" for verb in taken)
                and _is_capitalised(phrase, name)
            )
        following = phrase.after(name[-1])
        closed = following.type not in ("WORD", "OF") or "CHARACTER" in phrase.types or phrase.has("secretly")
        closed = (
            closed
            or any(condition.startswith(following.word) for condition in phrase.context.conditions)
            or _is_placing(phrase, following)
        )
        whole = phrase.chunks[0].type == "ROLL" and len(phrase.chunks) <= 4 and phrase.after(name[-1]) is EDGE
        explicit = whole and len(verbs) > 1 or (whole and phrase.marks(taken[-1], "testing"))
        return closed and (any(verb.value != "weak" for verb in taken) or modified or explicit)
    if read.evidence == Evidence.SKILLED:
        usual = abs(level.value) >= 3
        return usual and (
            bool(strong) or any(_takes_name(phrase, v, name[0]) for v in verbs) or (modified and phrase.has("testing"))
        )
    if not _LOWEST_UNKNOWN_LEVEL - 3 * read.known <= abs(level.value) <= _HIGHEST_UNKNOWN_LEVEL + 8 * read.known:
        return False
    if all(abs(verb.at - level.at) > _FARTHEST_VERB for verb in verbs):
        return False
    takers = [verb for verb in verbs if name and _takes_name(phrase, verb, name[0])]
    label = level.label
    if read.known:
        return bool(takers) or (bool(strong) and (modified or read.evidence >= Evidence.AIMED))
    if label is not None and label.type == "LEVEL":
        return bool(strong) or (bool(verbs) and (modified or _is_capitalised(phrase, name)))
    if not name:
        direct = any(
            phrase.before(level, LINKS | {"UNDER", "AGAINST", "COMPARE", "DICE", "DIE"}) is verb for verb in strong
        )
        at_a_time = phrase.before(level).type == "AT" and phrase.has("me", "both")
        return direct and (modified or (level.lead != "a" and not at_a_time and phrase.after(level).type != "OF"))
    if modified:
        return bool(strong) or (bool(takers) and _is_capitalised(phrase, name))
    adjacent = phrase.before(level, ("COLON", "OPEN", "QUOTE", "CLOSE", "LINK")) is name[-1] or _is_capitalised(
        phrase, name
    )
    if phrase.before(level).type in ("AT", "OF") and not adjacent:
        adjacent = phrase.before(name[0]).type in ("UNDER", "OF") or name[0].lead == "my"
    closed = phrase.after(level).type != "WORD" and level.lead != "the"
    return (
        adjacent
        and closed
        and any(v.value != "weak" or (phrase.marks(v, "testing") and _is_capitalised(phrase, name)) for v in takers)
    )


def _is_placing(phrase: Phrase, word: Token) -> bool:
    """ "in the dark" goes on about the roll, where "of the city" goes on about a thing."""
    return word.type == "OF" and phrase.marks(word, "placing")


def _is_told_of(phrase: Phrase, verb: Token) -> bool:
    """ "dista un tiro di balestra" only uses the noun; "fammi un tiro di Vista" asks for one."""
    return bool(verb.lead) and phrase.before(verb).type == "WORD" and not phrase.has_in_clause(verb, "polite")


def _takes_name(phrase: Phrase, verb: Token, name: Token) -> bool:
    """The name is the verb's object, as a skill is and a thrown or pulled thing is not."""
    if phrase.after(name, ("SKILL", "WORD")) is verb:
        return name.type == "SKILL" or bool(name.lead)
    between = phrase.span(verb.at + 1, name.at)
    between = [c for c in between if not phrase.marks(c, "secret", "secretly", "everyone", "again")]
    if name.at < verb.at or not all(
        c.type in _NAME_OPENERS or c.value in ("for", "with", "cause") or c.type in ("AT", "DIE", "LEVEL")
        for c in between
    ):
        return False
    thing = name.lead in ("the", "a") and not between and not _is_capitalised(phrase, [name])
    return not thing or (name.type == "SKILL" and not phrase.marks(name, "weapon"))


def _is_capitalised(phrase: Phrase, name: list[Token]) -> bool:
    return bool(name) and phrase.text[name[0].start].isupper() and not phrase.text.isupper()


def _ends_there(phrase: Phrase) -> bool:
    return phrase.after(phrase.of("SKILL")[0]).type not in ("WORD", "OF") or "MODIFIER" in phrase.types
