"""Reads a plain roll of dice, with whatever the words around the notation add to it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from assistant.language.doubt import Doubt
from assistant.language.frames import ROLL_COMMANDS, Candidate, Frame, Reading, attempt
from assistant.language.phrase import BREAKS, EDGE, LINKS, Phrase, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import counts_things, refuse_leftovers, whole_number
from assistant.language.slots.modifiers import edge_of, refuse_doubtful_modifiers
from assistant.model.intent import Unclear
from assistant.model.requests import DiceRoll
from assistant.rules.expression import Brackets, Dice, DiceOperator, Expression, Factor, Number, Product, Sum, Term
from assistant.rules.terms import RollPurpose

_JOINERS = ("OF", "PREP", "UNDER", "AT")
_LABEL_WORDS = frozenset({"WORD", "SKILL", "STAT", "UNIT", "CHARACTER", "COUNTER", "LEVEL", *_JOINERS})
_LONGEST_LEADING_LABEL = 3
_ROUND_NUMBERS = (10, 100, 1000)
OPERATOR_CUES = ("keep", "drop", "highest", "lowest", "advantage", "disadvantage", "reroll", "explode")
_REACH = 5
_LONGEST_ABBREVIATION = 4


def _dice(phrase: Phrase) -> Iterator[Candidate]:
    phrase = _without_book_notes(phrase)
    for count in [each for each in phrase.of("MODIFIER") if phrase.marks(phrase.after(each), "spell_slot")]:
        phrase = phrase.retyped(count, "WORD")  # "tira 5d8 e toglimi uno slot"
    if dice := phrase.of("DICE"):
        first = dice[0]
        if not (phrase.addressed or phrase.holds("ROLL")) and any(
            word in phrase.words.spoken_d[1:] or word[0] == "0" for word in phrase.quote(first).split()
        ):
            return  # "pagina 1 di 8", "modello 04D"
        sign = phrase.before(first)
        if (
            sign.word == "+"
            and not dice[1:]
            and phrase.before(sign, ("COMMA", "BUT")).type in ("SKILL", "PREP", "LINK")
        ):
            return  # "atletica +1d4" adds it to another roll.
        spelling = "letters" if phrase.quote(first).replace(" ", "").isalpha() else "figures"
        traits = [spelling, f"counted {first.word[0] != 'd'}", f"sized {first.word[-1] != 'd'}"]
        traits += [f"plain {isinstance(first.value, Dice) and not first.value.operators}", f"is {first.word[:4]}"]
        used = [*dice, *phrase.of("MODIFIER"), *phrase.of("ROLL")]
        yield attempt("roll.dice", used, traits, lambda: read_dice(phrase), command=f"roll {phrase.quote(first)}")


def _without_book_notes(phrase: Phrase) -> Phrase:
    """An armor divisor, "2d(2)", and fragmentation, "4d [2d]", are shown with the roll and do not add to it."""
    for dice in phrase.of("DICE")[:1]:
        following = phrase.span(dice.at + 1, dice.at + 4)
        if [each.type for each in following] == ["OPEN", "NUMBER", "CLOSE"] and following[0].start == dice.end:
            for each in following:
                phrase = phrase.retyped(each, "WORD")
        elif following and following[0].type == "DICE" and following[0].word.startswith("[") and dice.word[0] != "[":
            phrase = phrase.retyped(following[0], "WORD")
    return phrase


def read_dice(phrase: Phrase) -> DiceRoll:
    dice = phrase.of("DICE")
    taken: set[Token] = set()
    first, *rest = summed_terms(phrase)
    if phrase.has(*OPERATOR_CUES) and isinstance(first.operand, Dice) and not first.operand.operators:
        first = Term(first.sign, with_worded_operators(phrase, first.operand, taken))
    repeat = _repeat(phrase, dice[0], taken)
    refuse_doubtful_modifiers(phrase, phrase.of("MODIFIER"))
    expression = _with_arithmetic(phrase, [first, *rest], taken)
    left = [number for number in phrase.of("NUMBER") if number not in taken]
    goal = next((number for number in left if is_goal(phrase, number)), None)
    refuse_leftovers(phrase, [number for number in left if number is not goal], dice[0])
    roll = DiceRoll(expression, repeat, _label(phrase, dice[-1]), _purpose(phrase))
    if goal is None:
        return roll
    if goal.label and goal.label.type == "AGAINST" and not phrase.has("odds"):
        # Games differ on whether "d100 contro 45" rolls over or under, so the players judge it.
        return replace(roll, label=phrase.quote(goal.label, goal))
    return replace(roll, goal=whole_number(phrase, goal), comparison=comparison_of(goal))


def summed_terms(phrase: Phrase) -> list[Term]:
    """ "un d8 e un d6", "2d6 fuoco - 1d4". Dice that are only mentioned again ("un d20... il d20") count once."""
    terms: list[Term] = []
    for chunk in phrase.of("DICE"):
        _refuse_unfinished(phrase, chunk)
        _refuse_uncounted(phrase, chunk)
        _refuse_foreign(phrase, chunk, is_later=bool(terms))
        if terms and chunk.lead == "the":
            continue
        first, *rest = chunk.value.terms if isinstance(chunk.value, Sum) else (Term("+", chunk.value),)
        sign = phrase.before(chunk)
        subtracted = terms and sign.type in ("SIGN", "BONUS") and sign.value < 0
        terms += [Term("-", first.operand) if subtracted else first, *rest]
    return terms


def as_expression(terms: list[Term]) -> Expression:
    return terms[0].operand if len(terms) == 1 and terms[0].sign == "+" else Sum(tuple(terms))


def is_goal(phrase: Phrase, number: Token) -> bool:
    """ "CD 15", "contro 12", "almeno 10", "devo fare 8"; not "contro 3 goblin"."""
    if label_of(number) == "TARGET":
        return True
    aimed = label_of(number) in ("AGAINST", "COMPARE", "UNDER") or phrase.marks(phrase.before(number, LINKS), "needs")
    return aimed and not counts_things(phrase, number)


def comparison_of(goal: Token) -> Any:
    if goal.label and goal.label.type == "COMPARE":
        return goal.label.value
    return "<=" if label_of(goal) == "UNDER" else ">="


def _refuse_uncounted(phrase: Phrase, dice: Token) -> None:
    """Before "dadi da sei" an unknown word may well be the count."""
    previous = phrase.before(dice)
    if dice.word[0] == "d" and not dice.lead and previous.type == "WORD" and phrase.marks(dice, "plural"):
        raise Doubt(Unclear("notation", phrase.quote(previous, dice)))


def _refuse_foreign(phrase: Phrase, dice: Token, *, is_later: bool) -> None:
    """ "(1d4)d6" and "ceil(2d10/3)" are other tools' notation; "2d pi 1d tox" is two rolls, not a sum."""
    previous = phrase.before(dice)
    is_glued = previous.end == dice.start and (
        previous.type == "DICE" or (previous.type == "WORD" and dice.word[0] == "(")
    )
    if is_glued or (
        is_later
        and dice.word.endswith("d")
        and phrase.marks(previous, "damage", "crushing")
        and len(previous.word) <= _LONGEST_ABBREVIATION
    ):
        raise Doubt(Unclear("notation", phrase.quote(previous, dice)))


def _refuse_unfinished(phrase: Phrase, dice: Token) -> None:
    """ "1d8+FO" lacks a number. A dash set apart is only punctuation."""
    operator = phrase.after(dice)
    operand = phrase.after(operator)
    attached = operator.start == dice.end and operator.word in ("-", "/", "^")
    dangling = operator.type in ("SIGN", "SYMBOL") and (attached or operator.word == "+")
    if dangling and operand.type not in ("DICE", "MODIFIER", "BONUS", "MEASURE"):
        raise Doubt(Unclear("notation", phrase.quote(dice, operator if operand is EDGE else operand)))


def _repeat(phrase: Phrase, dice: Token, taken: set[Token]) -> int:
    """ "6#3d6", "3d6 sei volte"."""
    mark = phrase.before(dice)
    if mark.word == "#" and (count := phrase.before(mark)).type == "NUMBER":
        taken.add(count)
        return whole_number(phrase, count)
    for times in phrase.measures("times"):
        if not phrase.has_in_clause(times, "past"):
            return int(times.value[1])
    return 2 if phrase.marks(phrase.chunks[-1], "twice") else 1


def _with_arithmetic(phrase: Phrase, terms: list[Term], taken: set[Token]) -> Expression:
    """Modifiers and factors in words apply in the order said: "2d6 più 1, raddoppiato" doubles it all."""
    dice = phrase.of("DICE")[0]
    scaled: Product | None = None
    # A factor said first, as in "il doppio di 2d6 più 1", applies last.
    for chunk in sorted(phrase.chunks, key=lambda chunk: chunk.type != "MODIFIER" and chunk.at < dice.at):
        if chunk.type == "MODIFIER":
            value = whole_number(phrase, chunk)
            terms, scaled = [*terms, Term("-" if value < 0 else "+", Number(abs(value)))], None
        elif factor := _factor(phrase, chunk, dice):
            taken.add(chunk)
            whole = as_expression(terms)
            scaled = scaled or Product(Brackets(whole) if isinstance(whole, Sum | Product) else whole, ())
            scaled = replace(scaled, factors=(*scaled.factors, factor))
            terms = [Term("+", scaled)]
    return as_expression(terms)


def _factor(phrase: Phrase, chunk: Token, dice: Token) -> Factor | None:
    if chunk.type == "DIVISOR":
        return Factor("/", Number(whole_number(phrase, chunk)))
    if chunk.type == "FACTOR":
        in_the_story = chunk.at < dice.at and chunk.clause != dice.clause
        describes = phrase.quote(chunk).isalpha() and phrase.after(chunk).type == "WORD"  # "doppia lama"
        if in_the_story or (describes and not phrase.has("damage", "crushing")):
            return None
        return Factor("/", Number(2)) if chunk.value == 0.5 else Factor("x", Number(whole_number(phrase, chunk)))
    by = phrase.before(chunk)
    follows_the_roll = phrase.marks(by, "by") and phrase.before(by).type in ("DICE", "MODIFIER")
    # "3d6 per 10" and "3d6 per 10 monete" multiply; "2d6 per 3 goblin" does not.
    if (
        chunk.type == "NUMBER"
        and follows_the_roll
        and (chunk.value in _ROUND_NUMBERS or not counts_things(phrase, chunk))
    ):
        return Factor("x", Number(whole_number(phrase, chunk)))
    return None


def _purpose(phrase: Phrase) -> RollPurpose | None:
    if phrase.has("crushing"):
        return "crushing_damage"
    if phrase.has("damage"):
        return "damage"
    named = any(unit.value[0] in ("hp", "fp") for unit in phrase.of("UNIT"))
    return "hit_points" if named or phrase.has("hit_points") else None


def _label(phrase: Phrase, dice: Token) -> str:
    """The words after the notation, or else those just before it."""
    words = _label_run(phrase, phrase.after(dice, ("MODIFIER", "SYMBOL", "COLON", "OPEN")), forward=True)
    words = words or _label_run(phrase, phrase.before(dice, BREAKS - {"STOP"}), forward=False)
    if words and phrase.has_between(words[0].start, words[-1].end, *OPERATOR_CUES, "courtesy", "secret", "secretly"):
        return ""
    return phrase.quote(*words)


def _label_run(phrase: Phrase, chunk: Token, *, forward: bool) -> list[Token]:
    words = []
    while chunk.type in _LABEL_WORDS:
        words.append(chunk)
        chunk = phrase.after(chunk) if forward else phrase.before(chunk)
    if not forward:
        words = words[::-1] if chunk.type == "ROLL" or len(words) <= _LONGEST_LEADING_LABEL else []
    while words and words[-1].type in _JOINERS:
        words.pop()
    return words[1:] if words and words[0].type == "OF" else words


def with_worded_operators(phrase: Phrase, dice: Dice, taken: set[Token]) -> Dice:
    """Adds the numbers that it uses to `taken`."""
    operators = (
        [DiceOperator("explode")] if any(_is_of_the_dice(phrase, word) for word in phrase.marked("explode")) else []
    )
    if reroll := _reroll(phrase, taken):
        operators.append(reroll)
    if selection := _selection(phrase, taken) or _selection_by_edge(phrase, dice):
        return replace(dice, count=max(dice.count, 2), operators=(*operators, selection))
    return replace(dice, operators=tuple(operators))


def _is_of_the_dice(phrase: Phrase, verb: Token) -> bool:
    """In "6d6, la botte che esplode" the verb has a subject of its own."""
    subject = phrase.before(verb, ("BUT",))
    return subject.type != "WORD" or not (subject.lead or phrase.before(verb).type == "BUT")


def _reroll(phrase: Phrase, taken: set[Token]) -> DiceOperator | None:
    """ "ritira gli 1", "reroll ones"."""
    for _, end in phrase.cues.get("reroll", ()):
        for face in phrase.of("NUMBER"):
            if 0 <= face.start - end <= len(" the "):
                taken.add(face)
                return DiceOperator("reroll", whole_number(phrase, face))
        if phrase.has("ones"):
            return DiceOperator("reroll", 1)
    return None


def _selection(phrase: Phrase, taken: set[Token]) -> DiceOperator | None:
    """ "scarta il più basso", "keep the best three", "4d6 tieni 3"."""
    dice = phrase.of("DICE")[0]
    for extreme in phrase.chunks:
        end = next((end for end in ("highest", "lowest") if phrase.marks(extreme, end)), None)
        if end is None or extreme.type == "SIGN":
            continue
        reach = phrase.span(extreme.at - _REACH)[0].start
        verbs = [
            (at, verb)
            for verb in ("keep", "drop")
            for at, _ in phrase.cues.get(verb, ())
            if reach <= at < extreme.start
        ]
        beside = (phrase.before(extreme, ("SIGN", "DIE")), phrase.after(extreme))
        if any(chunk.type == "DICE" and chunk is not dice for chunk in beside):
            raise Doubt(Unclear("dice_words", phrase.quote_around(extreme)))
        count = next((chunk for chunk in beside if chunk.type == "NUMBER"), None)
        stands_alone = phrase.before(extreme, ("COMMA", "SIGN")) is dice and phrase.after(extreme).type != "WORD"
        if verbs or count or stands_alone:
            taken.update([count] if count else [])
            kind: Any = f"{max(verbs)[1] if verbs else 'keep'}_{end}"
            return DiceOperator(kind, whole_number(phrase, count) if count else 1)
    for count in phrase.of("NUMBER"):
        if count.at > dice.at and phrase.marks(phrase.before(count), "keep") and not counts_things(phrase, count):
            taken.add(count)
            return DiceOperator("keep_highest", whole_number(phrase, count))
    return None


def _selection_by_edge(phrase: Phrase, dice: Dice) -> DiceOperator | None:
    edge, chunk = edge_of(phrase), phrase.of("DICE")[0]
    if edge and dice.sides == 20 and dice.count <= 2:
        return DiceOperator("keep_highest" if edge == "advantage" else "keep_lowest", 1)
    if edge and phrase.has_in_clause(chunk, edge):
        raise Doubt(Unclear("dice_words", phrase.quote(*phrase.span(chunk.at))))
    return None


READING = Reading(frames=[Frame("roll.dice", "DICE", _dice, commands=ROLL_COMMANDS, step=1)])
