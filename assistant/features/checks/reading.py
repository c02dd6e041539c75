"""Reads success rolls: named, implied by an action, repeated, or thrown with real dice."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from assistant.features.checks.d20_reading import d20_checks, read_d20
from assistant.features.checks.values import Attempts
from assistant.features.dice.reading import comparison_of, summed_terms
from assistant.language.doubt import Doubt
from assistant.language.evidence import bucket
from assistant.language.frames import ROLL_COMMANDS, Candidate, Frame, Reading, addressed_only, attempt, in_play
from assistant.language.phrase import Phrase, doubt_about, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.skills import keys_of
from assistant.language.slots.checks import Named, plainest_name, read_check, with_hyphen
from assistant.language.slots.levels import Evidence, best_level, counts_things, is_usual, whole_number
from assistant.language.slots.modifiers import conditions_in, edge_of, read_modifiers
from assistant.language.slots.names import is_on, key_of, sheet_in_question, widened
from assistant.model.intent import Unclear
from assistant.model.names import fold
from assistant.model.requests import Check, D20Check, SuccessRoll
from assistant.model.sheet import Sheet
from assistant.play.terms import OneRoll, changed
from assistant.rules.character import ATTRIBUTES
from assistant.rules.expression import Dice, Number
from assistant.rules.skills import DEFAULTS

_REACH = 3
_MOST_NAMES = 5
_SHORTEST_STEM = 4
_WITH_A_NAME = {"MODIFIER", "NUMBER", "AT", "OF", "LINK", "PREP", "UNDER", "AGAINST", "CHARACTER"}
_GATE = "ROLL | DICE | SKILL NUMBER | SIGN NUMBER | TARGET NUMBER | THEN NUMBER | real_dice"
_IN_A_REASON = {"PREP", "UNDER", "OF", "WORD", "MODIFIER"}
_LONGEST_REASON = 4
_ANOTHER_REQUEST = (
    "everyone",
    "each",
    "retry",
    "until",
    "until_success",
    "that_roll",
    "amend",
    "odds",
    "d20",
    "advantage",
    "disadvantage",
    "real_dice",
)
_TOTALS = {"gurps": range(3, 19), "d20": range(1, 21)}


def checks(phrase: Phrase) -> Iterator[Candidate]:
    if phrase.holds("DICE") and not rolls_under(phrase):
        return
    sheet, plainest = sheet_in_question(phrase), plainest_name(phrase)
    if sheet and sheet.system == "d20" and (edge_of(phrase) or (phrase.holds("TARGET") and phrase.holds("NUMBER"))):
        return
    names = [plainest] if plainest.level or plainest.name else []
    if sheet or phrase.context.is_gm:
        # The level is on a sheet, so any skill named may be the one, and the numbers may be story.
        others = (with_hyphen(phrase, widened(phrase, skill)) for skill in phrase.of("SKILL")[:_MOST_NAMES])
        names += [each for each in others if each.name != plainest.name or plainest.evidence == Evidence.LOOSE]
    for named in names:
        key = key_of(phrase, named.name)
        if _may_be_rolled(phrase, named, is_on(sheet, key)) and not (
            key == "attack" and not named.level and not (sheet and sheet.system == "d20")
        ):
            yield _candidate(
                f"roll.check.{'ordered' if phrase.holds('ROLL', 'DICE') else 'bare'}",
                phrase,
                named,
                [f"plainest {named is plainest}", *_traits(phrase, named, sheet)],
            )


def _plain_order(phrase: Phrase) -> Iterator[Candidate]:
    """ "tiro Scassinare 9 al buio -5" to the assistant, and nothing else: the commonest request is not weighed."""
    if len(phrase.chunks) < 3 or phrase.has(*_ANOTHER_REQUEST):
        return
    verb, name, level, *rest = phrase.chunks
    is_a_skill = (
        name.value not in keys_of("d20")
        if name.type == "SKILL"
        else name.type == "WORD" and phrase.is_capitalised(name) and not phrase.words.knows(name.word)
    )
    is_an_order = (
        verb.type == "ROLL" and verb.value == "now" and is_a_skill and level.type == "NUMBER" and is_usual(level)
    )
    is_modified = len(rest) <= _LONGEST_REASON + 1 and all(chunk.type in _IN_A_REASON for chunk in rest)
    if is_an_order and is_modified and (not rest or rest[-1].type == "MODIFIER") and phrase.context.system() != "d20":
        named = Named([name], level, Evidence.SKILLED if name.type == "SKILL" else Evidence.NAMED)
        yield attempt("roll.plain", phrase.chunks, (), lambda: SuccessRoll(read_check(phrase, named)))


def _may_be_rolled(phrase: Phrase, named: Named, is_on_sheet: bool) -> bool:
    """A word beside a number is not a skill, and saying what one does is not asking for a roll."""
    if named.name and named.name[0].value in ATTRIBUTES and phrase.marks(phrase.after(named.name[0]), "based_on"):
        return False  # "DX-based First Aid"
    if named.name and not named.known:
        previous = phrase.before(named.name[0])
        if named.level and previous.type == "NUMBER" and previous.end == named.name[0].start:
            return False  # "4wod8" is another tool's notation.
        if not (named.level or phrase.addressed) and all(map(phrase.is_mended, phrase.of("ROLL"))):
            return False  # "Tito Livio" is no slip for "tiro Livio".
    if phrase.command or phrase.holds("ROLL", "DICE", "DIE") or phrase.has("real_dice"):
        return True
    goes_on = "THEN" in phrase.tagged.labels()
    if named.known:
        is_a_name = named.name[0].lead != "the" and len(named.name) == 1
        return (
            phrase.addressed
            or phrase.holds("MODIFIER")
            or goes_on
            or named.evidence == Evidence.SKILLED
            or ((is_on_sheet or phrase.context.is_gm) and is_a_name)
        )
    if not named.level or not (phrase.addressed or goes_on):
        return False
    clause = phrase.clause_of(named.level)
    stands_alone = all(
        chunk in named.name or chunk.type in _WITH_A_NAME for chunk in clause if chunk.at < named.level.at
    )
    if phrase.before(named.level).type == "OPEN":
        return False  # "Curiosità (12)" is an entry of a sheet.
    return (
        named.evidence >= Evidence.AIMED
        or phrase.holds("MODIFIER")
        or (stands_alone and bool(named.name) and not counts_things(phrase, named.level))
    )


def _traits(phrase: Phrase, named: Named, sheet: Sheet | None) -> list[str]:
    key, level = key_of(phrase, named.name), named.level
    name = "unnamed" if not named.name else "known" if named.known else "unknown"
    place = "on sheet" if is_on(sheet, key) else "attribute" if key in keys_of("attributes") else "off sheet"
    grade = named.evidence.name if level else "no level"
    verbs = [verb for verb in phrase.of("ROLL") if named.name and verb.clause == named.name[0].clause]
    verb = f"verb {verbs[-1].value}" if verbs else "no verb"
    traits = [name, grade, f"{name} {grade}", f"{name} {grade} {verb}", f"{place} {verb} {phrase.holds('MODIFIER')}"]
    traits += [f"{grade} {place if sheet else 'no sheet'}", f"{name} modified {phrase.holds('MODIFIER')}"]
    if named.name:
        traits += [f"{name} capital {phrase.is_capitalised(named.name[0])}", f"{name} words {len(named.name)}"]
    if level:
        traits += [
            f"level {bucket(abs(level.value))}",
            f"level lead {level.lead}",
            f"level then {phrase.after(level).type}",
        ]
    return traits


def _candidate(label: str, phrase: Phrase, named: Named, traits: list[str], **changes: str) -> Candidate:
    def fill() -> SuccessRoll:
        check = read_check(phrase, named)
        sheet = sheet_in_question(phrase)
        if named.level and sheet and sheet.system == "d20" and not phrase.holds("DICE") and not phrase.context.is_gm:
            target = f"{phrase.words.spelling('tags', 'TARGET')} {check.level}"
            raise doubt_about(phrase, "loose_number", named.level, (f"+{check.level}", target))
        return SuccessRoll(replace(check, **changes))

    used = [*named.chunks, *phrase.of("MODIFIER"), *phrase.of("ROLL"), *phrase.marked("condition")]
    used += [pronoun for verb in phrase.of("ROLL") if phrase.marks(pronoun := phrase.before(verb), "me")]
    numbers = [phrase.quote(named.level)] if named.level else []
    numbers += [f"{chunk.value:+}" for chunk in phrase.of("MODIFIER") if chunk is not named.level]
    command = " ".join(
        [
            "roll",
            changes.get("name") or phrase.quote(*named.name),
            *numbers,
            *map(phrase.quote, phrase.marked("condition")),
        ]
    )
    return attempt(label, used, traits, fill, command)


def _actions(phrase: Phrase) -> Iterator[Candidate]:
    """ "provo a forzare il lucchetto": a skill of the sheet that the action's words suggest."""
    sheet = sheet_in_question(phrase)
    is_asked_for = phrase.addressed or phrase.holds("MODIFIER") or any(map(is_firm, phrase.of("ROLL")))
    if sheet is None or not is_asked_for or phrase.holds("DICE") or phrase.has("damage_word"):
        return
    names = {trait.key: trait.name for trait in sheet.traits}
    hints = {cue[4:]: phrase.marked(cue) for cue in phrase.cues if cue.startswith("act:")}
    for word in phrase.of("WORD")[: 8 * _MOST_NAMES]:
        for key in stems_of(tuple(names.items())).get(word.word[:_SHORTEST_STEM], ()):
            stem = fold(names[key]).split()[0]
            if word.word.startswith(stem[: max(_SHORTEST_STEM, len(stem) - 4)]):
                hints.setdefault(key, [word])
    d20 = read_d20(phrase) if sheet.system == "d20" and (phrase.holds("TARGET") or edge_of(phrase)) else None
    named = {skill.value for skill in phrase.of("SKILL")}
    # In "roll Juggling" the word is a skill's name, however much it suggests DX.
    fitting = [
        (key, words)
        for key, words in hints.items()
        if words and key not in named and (key in names or not is_firm(phrase.before(words[0])))
    ]
    for key, words in sorted(fitting, key=lambda hint: hint[0] not in names)[:_MOST_NAMES]:
        if key in names or (sheet.system == "gurps" and (key in DEFAULTS or key in ATTRIBUTES)):
            name = (
                names.get(key) or phrase.words.spelling("skills" if key in DEFAULTS else "attributes", key).capitalize()
            )
            traits = [
                f"learned {key in names}",
                f"hints {len(hints)}",
                f"names another {any(is_on(sheet, other) for other in named)}",
                f"hint words {min(len(words), 3)}",
                f"skill {key}",
                f"listed {f'act:{key}' in phrase.cues}",
            ]
            if sheet.system == "d20" and (d20 or edge_of(phrase)):
                request = replace(d20 or D20Check(edge=edge_of(phrase)), name=name, key=key, notes=())
                yield Candidate("roll.action", request, [*words, *phrase.of("NUMBER"), *phrase.of("MODIFIER")], traits)
            else:
                yield _candidate("roll.action", phrase, Named(words), traits, name=name, key=key)


@lru_cache(maxsize=256)
def stems_of(names: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
    stems: dict[str, list[str]] = {}
    for key, name in names:
        stems.setdefault(fold(name)[:_SHORTEST_STEM], []).append(key)
    return stems


def _given(phrase: Phrase) -> Iterator[Candidate]:
    """ "ho fatto 9 su Furtività". Overheard, a number is a result only if the dice are said to be real."""
    sheet, is_called = sheet_in_question(phrase), phrase.context.is_called
    is_told = phrase.has("rolled", "natural", "taking") and (phrase.addressed or is_called or phrase.has("own_throw"))
    is_thrown = phrase.has("real_dice") and (
        phrase.addressed
        or phrase.has("rolled", "own_throw")
        or phrase.holds("ROLL", "DIE", "DICE")
        or not phrase.holds("LINK")
    )
    if not (is_thrown or is_told or (is_called and phrase.addressed)):
        return
    system = sheet.system if sheet else "d20" if phrase.has("d20") or phrase.holds("TARGET") else "gurps"
    numbers = [
        number for number in phrase.of("NUMBER") if label_of(number) != "TARGET" and isinstance(number.value, int)
    ]
    faces = [number for number in numbers if 1 <= number.value <= 6][:3]
    throws = [(number.value, [number]) for number in numbers[:_MOST_NAMES]]
    if len(faces) == 3 and system == "gurps":
        total = sum(face.value for face in faces)
        throws = [(total, [*faces, *(number for number in numbers if number.value == total)])]
    for total, told in [each for each in throws if each[0] in _TOTALS[system]]:
        if system == "d20" and any(phrase.marks(word, "total") for word in phrase.span(told[0].at - 1, told[0].at + 2)):
            continue  # It already counts a bonus, and the die is what is judged.
        rest = phrase
        for chunk in (*told, *phrase.of("DICE"), *phrase.of("DIE")):
            rest = rest.retyped(chunk, "SYMBOL")
        readings = [*d20_checks(rest)] or [each for each in checks(rest) if "unknown" not in each.traits]
        if is_called and not rest.holds("SKILL", "NUMBER"):
            readings = [Candidate("", SuccessRoll(Check(modifiers=read_modifiers(rest, set())[0])), [])]
        for reading in readings[:_MOST_NAMES]:
            if isinstance(reading.intent, OneRoll):
                traits = [*reading.traits, f"faces {len(told)}", f"told as {label_of(told[0])}"]
                used = [*told, *reading.used, *phrase.marked("real_dice", "rolled")]
                yield Candidate(
                    "given", changed(reading.intent, thrown=total, notes=conditions_in(phrase)), used, traits
                )


def _attempts(phrase: Phrase) -> Iterator[Candidate]:
    """With no count and no "until", "ritento Scassinare 9" is one more roll."""
    measures = [measure for measure in phrase.of("MEASURE") if not phrase.has_in_clause(measure, "past")]
    tries = next((measure for measure in measures if measure.value[0] == "times"), None)
    goals = [n for n in phrase.of("NUMBER") if label_of(n) != "SKILL" and phrase.has("margins")]
    goal = min(goals, key=lambda number: abs(number.start - phrase.cues["margins"][0][1]), default=None)
    goes_on = phrase.has("until_success") or (phrase.has("until") and (phrase.holds("ROLL") or phrase.has("retry")))
    if not phrase.has("retry", "until", "until_success", "margins", "trying") or not (tries or goal or goes_on):
        return
    costs = [measure for measure in measures if measure is not tries and phrase.has_in_clause(measure, "each")]
    penalty = next((modifier for modifier in phrase.of("MODIFIER") if _is_per_try(phrase, modifier)), None)
    spent = {chunk for chunk in (tries, penalty, *costs) if chunk}
    rest = phrase.retyped(goal, "SYMBOL") if goal else phrase
    named, amounts = plainest_name(rest), dict(cost.value for cost in costs)

    def fill() -> Attempts:
        # The words about costs and stopping would otherwise come back as notes.
        return Attempts(
            replace(read_check(rest, named, spent), notes=conditions_in(phrase)),
            tries=int(tries.value[1]) if tries else None,
            fp_cost=int(amounts.get("fp", 0)),
            hp_cost=int(amounts.get("hp", 0)),
            penalty=abs(int(penalty.value)) if penalty else 0,
            seconds_each=amounts.get("time"),
            margins=whole_number(phrase, goal) if goal else None,
        )

    if named.level or named.name:
        used = [
            *named.chunks,
            *sorted(spent, key=lambda chunk: chunk.at),
            *phrase.of("ROLL"),
            *phrase.marked("retry", "until_success"),
        ]
        yield attempt(
            "roll.attempts", used, [*_traits(phrase, named, sheet_in_question(phrase)), f"counted {bool(tries)}"], fill
        )


def _is_per_try(phrase: Phrase, modifier: Token) -> bool:
    near = [c for c in phrase.span(modifier.at - _REACH, modifier.at + _REACH) if c.clause == modifier.clause]
    return modifier.value < 0 and phrase.has_between(near[0].start, near[-1].end, "each")


THREE_D6 = Dice(3, 6)


def rolls_under(phrase: Phrase) -> bool:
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


READING = Reading(
    frames=[
        Frame("roll.plain", "ROLL NUMBER", _plain_order, addressed_only, is_exact=True),
        Frame(
            "roll.check", "ROLL | SKILL | NUMBER | MODIFIER | DICE", checks, commands=ROLL_COMMANDS, step=2, gate=_GATE
        ),
        Frame("roll.action", "WORD", _actions, fits=in_play, commands=ROLL_COMMANDS, step=1),
        Frame(
            "roll.d20",
            "DICE | TARGET | SKILL | d20 | advantage | disadvantage",
            d20_checks,
            commands=ROLL_COMMANDS,
            step=4,
            gate=_GATE,
        ),
        Frame(
            "roll.attempts",
            "retry | until | until_success | margins | trying MEASURE",
            _attempts,
            commands=ROLL_COMMANDS,
            step=3,
        ),
        Frame(
            "given",
            "real_dice NUMBER | rolled NUMBER | NUMBER",
            _given,
            commands=["roll"],
            step=1,
            gate="real_dice NUMBER | own_throw NUMBER",
        ),
    ]
)
