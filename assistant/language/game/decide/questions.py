"""Tells an addressed message that only asks about a roll from one that asks for it."""

from assistant.language.game.decide.mood import Order
from assistant.language.game.decide.plain_orders import takers
from assistant.language.game.phrase import Phrase, is_firm, label_of
from assistant.language.game.read.levels import Evidence, best_level, is_usual
from assistant.language.game.read.rolls import THREE_D6
from assistant.language.scanner import Token
from assistant.rules.expression import Dice

_FEW_WORDS = 2


def subject_of(phrase: Phrase) -> Token | None:
    """The dice or the level that a roll would be about."""
    if dice := phrase.of("DICE"):
        return dice[0]
    level, grade = best_level(phrase)
    return level if grade > Evidence.LOOSE or phrase.holds("DIE", "SKILL", "MODIFIER", "ROLL") else None


def only_asks(phrase: Phrase, order: Order) -> bool:
    if _tells_a_result(phrase):
        return True
    if order.firm and not phrase.asks and phrase.holds("NUMBER", "DICE", "THEN"):
        return False
    subject = subject_of(phrase)
    if subject is None:
        return _asks_without_numbers(phrase, order)
    marks = [stop for stop in phrase.of("STOP") if "?" in stop.word and stop.at > subject.at]
    if _is_spelled_out(phrase, subject) and not _is_questioned_outright(phrase, subject, marks):
        return _is_forbidden(phrase)
    plain_question = bool(marks) and not phrase.has("requesting")
    if plain_question and not _is_complete(phrase, order, subject):
        return True
    if order.firm:
        # "tiro 3d6, cosa vuol dire?"
        return plain_question and phrase.has_between(order.firm[-1].end, len(phrase.text), "explaining")
    if _is_forbidden(phrase):
        return True
    if not marks:
        return _is_worded_as_a_question(phrase, subject)
    asked = phrase.span(phrase.sentence_of(marks[0]).chunks[0].at, marks[-1].at + 1)
    return _ends_in_a_question(phrase, subject, phrase.part(asked))


def _is_forbidden(phrase: Phrase) -> bool:
    firm = [verb for verb in phrase.of("ROLL") if is_firm(verb)]
    return bool(firm) and all(phrase.marks(phrase.before(verb), "negation") for verb in firm)


def _is_spelled_out(phrase: Phrase, subject: Token) -> bool:
    """People who ask about the rules seldom give a roll with its modifiers, or count its dice in words."""
    if subject.type == "DICE":
        counted_aloud = subject.word[0] != "d" and phrase.quote(subject)[0].isalpha() and subject.value != THREE_D6
        return counted_aloud or phrase.holds("MODIFIER") or not isinstance(subject.value, Dice)
    return phrase.holds("MODIFIER") and is_usual(subject)


def _is_questioned_outright(phrase: Phrase, subject: Token, marks: list[Token]) -> bool:
    if not marks:
        return (
            phrase.sentence_of(subject).has("explaining")
            or phrase.has_in_clause(subject, "critical", "supposing")
            or phrase.marks(phrase.clause_of(subject)[0], "asking")
        )
    question = phrase.sentence_of(marks[-1])
    return not question.holds("ROLL") or question.has(
        "asking", "explaining", "supposing", "critical", "either", "quibble"
    )


def _tells_a_result(phrase: Phrase) -> bool:
    """ "is rolling an 18 that bad", "ho fatto 12": the only number is what the dice showed."""
    numbers = phrase.of("NUMBER")
    if len(numbers) != 1 or numbers[0].label or phrase.holds("MODIFIER", "SKILL"):
        return False
    previous = phrase.before(numbers[0])
    return (numbers[0].lead == "a" and previous.type == "ROLL") or phrase.marks(previous, "rolled_already", "natural")


def _is_complete(phrase: Phrase, order: Order, subject: Token) -> bool:
    """ "posso tirare Furtività 12?" holds a whole roll, and "posso tirare con abilità sotto 3?" does not."""
    modified = phrase.holds("MODIFIER")
    if subject.type == "DICE":
        if phrase.holds("TARGET"):
            return phrase.holds("NUMBER")
        wants = (
            bool(order.verbs)
            or phrase.has("needs", "damage", "polite")
            or any(number.label for number in phrase.of("NUMBER"))
        )
        return wants or modified or not isinstance(subject.value, Dice) or not phrase.holds("WORD", "DIE")
    if not is_usual(subject):
        return modified and label_of(subject) in ("SKILL", "TARGET")
    asked_apart = not phrase.is_questioned(subject)
    curt = len(phrase.of("WORD")) <= bool(order.verbs) * _FEW_WORDS and not phrase.has("permission")
    skilled = label_of(subject) == "SKILL" or any(takers(phrase, order.verbs, skill) for skill in phrase.of("SKILL"))
    return modified or curt or skilled or (asked_apart and bool(order.verbs))


def _asks_without_numbers(phrase: Phrase, order: Order) -> bool:
    """ "posso tirare Furtività al buio?" is about the rules, and "mi tiri Furtività?" is not."""
    if phrase.has("asking", "explaining", "supposing", "quibble", "obliged"):
        return not (order.verbs and phrase.holds("MODIFIER") and not phrase.asks)
    if not phrase.asks:
        return phrase.marks(phrase.chunks[0], "permission") and not phrase.has("requesting")
    if phrase.has("requesting"):
        names = [word for word in phrase.of("WORD") if phrase.is_capitalised(word)]
        return not (phrase.holds("SKILL") or any(takers(phrase, order.verbs, name) for name in names))
    takes_a_skill = any(takers(phrase, order.firm, skill) for skill in phrase.of("SKILL"))
    return not takes_a_skill or len(phrase.of("WORD")) > _FEW_WORDS or phrase.has("permission", "either")


def _ends_in_a_question(phrase: Phrase, subject: Token, question: Phrase) -> bool:
    if question.has("explaining", "quibble", "critical", "margin"):
        return True
    if question.has("requesting") and not question.has("asking"):
        return False
    if question.has("how_it_went"):
        return not phrase.holds("NUMBER") or phrase.has("rolled_already")
    if question.has("asking"):
        return True
    # A level with its modifiers, said before the question, is a request however it ends.
    if phrase.holds("MODIFIER") and question.chunks[0].at > subject.at:
        return False
    wordy = len(phrase.sentence_of(subject).of("WORD")) > _FEW_WORDS
    return question.has("permission", "supposing", "past") or (wordy and not phrase.has("polite", "requesting"))


def _is_worded_as_a_question(phrase: Phrase, subject: Token) -> bool:
    """Many people leave the question mark out."""
    sentence = phrase.sentence_of(subject)
    start, end = phrase.clause_range(subject)
    modified = phrase.holds("MODIFIER")
    for_a_purpose = phrase.after(subject).value == "for"
    if (modified or for_a_purpose) and subject.label is phrase.clause_of(subject)[0]:
        return False  # "..., Cavalcare 10 +3"
    openers = ("asking", "supposing") if phrase.has("needs") else ("asking", "supposing", "permission")
    opens_as_one = sentence.has_between(0, sentence.chunks[0].end, *openers)
    # "nel d% il doppio zero vale cento" opens by naming the die as its subject matter.
    if subject.type == "DICE" and subject.at == 1 and phrase.before(subject).type in ("PREP", "OF", "UNDER"):
        return not modified and not any(number.label for number in phrase.of("NUMBER"))
    about_dice = subject.type == "DICE" and len(sentence.of("WORD")) > _FEW_WORDS
    return (
        sentence.has("explaining")
        or (opens_as_one and not sentence.has("how_it_went", "requesting"))
        or phrase.has_between(start, subject.start, "supposing")
        or (not modified and phrase.has_between(start, end, "asking", "critical", "quibble"))
        or (about_dice and sentence.has("asking", "critical", "failing"))
        or (about_dice and not modified and sentence.has("either") and sentence.has("permission"))
        or (
            about_dice
            and sentence.has("supposing")
            and not phrase.holds("NUMBER")
            and sentence.holds("TARGET", "LEVEL")
        )
    )
