"""Reads the success rolls that an action implies, that are repeated, or that were thrown with real dice."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from assistant.features.checks.d20_reading import d20_checks, read_d20
from assistant.features.checks.success_reading import check_candidate, checks, plain_order, traits_of
from assistant.features.checks.values import Attempts
from assistant.features.contests.sides import is_resisted
from assistant.language.frames import ROLL_COMMANDS, Candidate, Frame, Reading, addressed_only, attempt, in_play
from assistant.language.phrase import Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.checks import Named, plainest_name, read_check
from assistant.language.slots.levels import counts_things, whole_number
from assistant.language.slots.modifiers import conditions_in, edge_of, read_modifiers
from assistant.language.slots.names import is_on, sheet_in_question
from assistant.model.names import fold
from assistant.model.requests import Check, D20Check, SuccessRoll
from assistant.play.terms import OneRoll, changed
from assistant.rules.character import ATTRIBUTES
from assistant.rules.skills import DEFAULTS

_REACH = 3
_MOST_NAMES = 5
_SHORTEST_STEM = 4
_GATE = "ROLL | DICE | SKILL NUMBER | SIGN NUMBER | TARGET NUMBER | THEN NUMBER | real_dice"
_TOTALS = {"gurps": range(3, 19), "d20": range(1, 21)}


def _lists_things(phrase: Phrase) -> bool:
    """Among things that are counted, carried or added, lockpicks and bandages suggest no roll."""
    counts = [each for each in phrase.of("NUMBER") if counts_things(phrase, each)]
    is_of_goods = phrase.has("belongings", "money", "goods") and bool(counts)
    return (is_of_goods or (phrase.has("joins") and phrase.has("acquiring", "arming"))) and not phrase.holds("ROLL")


def _actions(phrase: Phrase) -> Iterator[Candidate]:
    """ "provo a forzare il lucchetto": a skill of the sheet that the action's words suggest."""
    sheet = sheet_in_question(phrase)
    is_asked_for = phrase.addressed or phrase.holds("MODIFIER") or any(map(is_firm, phrase.of("ROLL")))
    if sheet is None or not is_asked_for or phrase.holds("DICE") or phrase.has("damage_word") or is_resisted(phrase):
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
    for key, words in sorted(fitting if not _lists_things(phrase) else (), key=lambda hint: hint[0] not in names)[
        :_MOST_NAMES
    ]:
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
                yield check_candidate("roll.action", phrase, Named(words), traits, name=name, key=key)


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
            "roll.attempts",
            used,
            [*traits_of(phrase, named, sheet_in_question(phrase)), f"counted {bool(tries)}"],
            fill,
        )


def _is_per_try(phrase: Phrase, modifier: Token) -> bool:
    near = [c for c in phrase.span(modifier.at - _REACH, modifier.at + _REACH) if c.clause == modifier.clause]
    return modifier.value < 0 and phrase.has_between(near[0].start, near[-1].end, "each")


READING = Reading(
    frames=[
        Frame("roll.plain", "ROLL NUMBER", plain_order, addressed_only, is_exact=True),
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
