"""Reads a correction: every way in which the words could amend the last roll."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, permutations
from typing import Any

from assistant.language.evidence import bucket
from assistant.language.frames import Candidate, attempt
from assistant.language.phrase import LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import LOWEST_USUAL_LEVEL, counts_things, refuse_leftovers, whole_number
from assistant.language.slots.modifiers import edge_of, read_modifiers
from assistant.language.slots.places import places
from assistant.model.names import fold, is_form_of
from assistant.model.requests import CheckRoll, Correct, D20Check, Modifier, Request, Several
from assistant.play.terms import OneRoll, check_of

_LARGEST_FIX = 10

_MOST_READINGS = 4

_MOST_WORDS_UNCLAIMED = 4


def is_no_fix(phrase: Phrase) -> bool:
    """Nobody rolls at -50."""
    return not phrase.command and any(abs(each.value) > 2 * _LARGEST_FIX for each in phrase.of("MODIFIER"))


def has_own_modifiers(roll: OneRoll) -> bool:
    return any(each.rule is None for each in check_of(roll).modifiers)


def waived(phrase: Phrase) -> list[Token]:
    return [chunk for chunk in phrase.of("SYMBOL") if isinstance(chunk.value, int)]


def _counts_goods(phrase: Phrase, modifier: Token) -> bool:
    """ "aggiungi 20 frecce", "+$100"."""
    following = phrase.after(modifier)
    is_a_foe = modifier.word.isalpha() and any(
        is_form_of(following.word, key.split()[0]) for key in phrase.context.characters
    )
    is_a_thing = (
        is_a_foe
        or phrase.marks(following, "owned", "money", "goods")
        or (following.type == "WORD" and abs(modifier.value) > _LARGEST_FIX)
    )
    return is_a_thing or any(sign in phrase.text[modifier.start : modifier.end + 1] for sign in "$€£")


def corrections(phrase: Phrase) -> Iterator[Candidate]:
    """Every way in which the words could amend the last roll. What that roll had tells them apart."""
    last = phrase.context.roll_in_view
    if isinstance(last, Several):
        last = last.steps[0].request
    had = check_of(last).modifiers if isinstance(last, OneRoll) else ()
    cues = phrase.marked("amend", "forgot", "lift_off", "oops", "that_roll")
    state = [
        f"cued {bool(cues)}",
        f"had {min(len(had), 2)}",
        f"on a sheet {isinstance(last, OneRoll) and bool(check_of(last).who)}",
    ]
    signed = [*waived(phrase), *phrase.of("MODIFIER")]
    numbers = [
        n for n in phrase.of("NUMBER") if not (counts_things(phrase, n) or label_of(n) == "COUNTER" or n in cues)
    ]
    stated, conditions = [*phrase.of("MODIFIER"), *phrase.of("UNSIGNED")], phrase.marked("condition")
    if is_no_fix(phrase) or (any(_counts_goods(phrase, chunk) for chunk in stated) and not phrase.command):
        return
    if phrase.has("belongings", "inventory_word") and not (stated or phrase.command):
        return
    if phrase.has("money", "owned") and not (stated or phrase.command or phrase.holds("TARGET", "ROLL", "SKILL")):
        return  # It puts a booking right.
    is_of_an_npc = isinstance(last, OneRoll) and phrase.context.standing(check_of(last).who) == "npc"
    if is_of_an_npc and phrase.has("you") and not phrase.addressed:
        return  # "hai lo shock, -4" is said to a player.
    if not (cues or phrase.command) and _orders_another_roll(phrase, last):
        return
    if not phrase.command and _is_about_something_else(phrase, last):
        return
    if phrase.holds("DICE") or not (last or phrase.command or phrase.has("amend", "oops")):
        return

    def reading(
        kind: str, chunks: list[Token], fix: Callable[[], Correct], *traits: str, command: str = ""
    ) -> Candidate:
        return attempt(f"follow.correct.{kind}", [*chunks, *cues], [*state, *traits], fix, command)

    def amended(*spent: Token, **changes: Any) -> Correct:
        sums = [_level_of(last) + each.value for each in stated[:1] if isinstance(last, OneRoll)]
        refuse_leftovers(
            phrase, [each for each in numbers if each not in spent and each.value not in sums], phrase.chunks[0]
        )
        return Correct(modifiers_said(phrase) or None, **changes)

    if last and last.keeps_books and not stated and (restated := _restated(phrase)):
        figure, fix = restated
        chunks = [figure, *numbers, *phrase.of("MEASURE"), *phrase.marked("damage_word", "negation")]
        if cues or phrase.has("correction") or len(phrase.of("NUMBER")) + len(phrase.of("MEASURE")) > 1:
            yield reading("figure", chunks, lambda: fix)
        return
    if (
        last
        and last.keeps_books
        and not stated
        and (foe := _other_foe(phrase))
        and (cues or phrase.has("correction", "meant"))
    ):
        used = [foe, *phrase.of("CHARACTER"), *numbers, *phrase.marked("correction", "meant", "attack", "negation")]
        yield reading("foe", used, partial(Correct, foe=foe.value))
        return
    if last and last.keeps_books and not stated and (location := _other_place(phrase, last, bool(cues))):
        used = [*(each.chunk for each in places(phrase)), *phrase.marked("maneuver:aim", "negation", "meant")]
        yield reading(
            "foe", [*used, *phrase.of("CHARACTER"), *phrase.marked("attack")], lambda: Correct(location=location)
        )
        return
    old = [chunk for chunk in signed if chunk.value in [each.value for each in had]]
    # Beside a new value, the old one is named to be taken away, unless a reason shows that it is restated.
    if stated and not (old and len(signed) > 1 and not all(each.reason for each in modifiers_said(phrase))):
        repeats = f"repeats {bool(old)}"
        command = "correct " + " ".join(f"{chunk.value:+}" for chunk in stated)
        # With nothing of the player's to replace, replacing and adding come to the same.
        if not isinstance(last, OneRoll) or has_own_modifiers(last):
            if not phrase.has("on_top", "forgot"):
                yield reading("replace", stated, amended, repeats, command=command)
            yield reading("add", stated, partial(amended, adds=True), repeats)
        else:
            yield reading("set", stated, partial(amended, adds=True), command=command)
    if dropped := old[:1] or [chunk for chunk in signed if abs(chunk.value) in [abs(each.value) for each in had]][:1]:
        if others := [chunk for chunk in stated if chunk is not dropped[0]]:
            # "era +3, non +1"
            swapped = Correct(tuple(Modifier(chunk.value) for chunk in others), adds=True, drops=(dropped[0].value,))
            yield reading("swap", [*others, *dropped], lambda: swapped)
        yield reading("drop", dropped, partial(Correct, drops=(dropped[0].value,)))
    for number in numbers[:_MOST_READINGS] if not stated or phrase.command or len(numbers) == 1 else ():
        sentence = phrase.sentence_of(number)
        if not (
            phrase.addressed or sentence.has("amend", "oops", "that_roll", "correction") or sentence.holds("TARGET")
        ):
            continue  # A result called out at the table.
        if (not phrase.addressed and _is_a_head_count(phrase, number)) or _is_denied(phrase, number):
            continue
        if not (isinstance(last, OneRoll) or phrase.command) and len(phrase.of("WORD")) > _MOST_WORDS_UNCLAIMED:
            continue
        if number.label and number.label.lead == "my" and phrase.marks(number.label, "stat"):
            continue  # "la mia CA" is on the sheet.
        if _is_of_another_skill(number, last):
            continue
        kind = "target" if phrase.holds("TARGET") or isinstance(last, D20Check) else "level"
        if isinstance(last, OneRoll) and stated and number.value == _level_of(last) + stated[0].value:
            continue  # "ho +2, quindi è 11" says one thing twice.
        if kind == "target" and stated and not (phrase.holds("TARGET", "AGAINST") or phrase.command):
            continue  # "manca il +2, sarebbe 15" gives the total.
        chunks = [number, *filter(None, [number.label]), *stated]
        yield reading(
            kind,
            chunks,
            partial(amended, *numbers, **{kind: whole_number(phrase, number)}),
            f"level {bucket(number.value)}",
        )
    if stated or numbers:
        return
    reasons = {word for each in had for word in fold(each.reason).split() if len(word) > 3}
    if lifted := [chunk for chunk in phrase.chunks if chunk.word in reasons] or (conditions if reasons else []):
        yield reading(
            "drop",
            lifted,
            partial(Correct, lifts=phrase.quote(lifted[0])),
            f"was there {lifted != conditions or bool(reasons)}",
        )
    if conditions and not any(phrase.has_in_clause(each, "negation") for each in conditions):
        yield reading(
            "condition",
            conditions,
            partial(Correct, condition=" ".join(map(phrase.quote, conditions))),
            f"was there {bool(reasons)}",
        )
    for gone, new in permutations(conditions[:2], 2):
        if gone.word in reasons:
            yield reading("swap", [new, gone], partial(Correct, lifts=phrase.quote(gone), condition=phrase.quote(new)))
    if bare := phrase.marked("modifier_noun", "unmodified"):
        yield reading("none", bare, partial(Correct, ()))
    for skill in [
        each
        for each in phrase.of("SKILL")[:_MOST_READINGS]
        if not (_is_denied(phrase, each) or phrase.marks(each, "attack"))
    ]:
        is_same = isinstance(last, OneRoll) and check_of(last).key == skill.value
        yield reading("skill", [skill], partial(Correct, name=phrase.quote(skill), key=skill.value), f"same {is_same}")
    if isinstance(last, D20Check) and (edge := edge_of(phrase)):
        yield reading("edge", phrase.marked(edge), partial(Correct, edge=edge))


def _level_of(last: object) -> int:
    return (last.check.level or 0) if isinstance(last, CheckRoll) else 0


def _orders_another_roll(phrase: Phrase, last: object) -> bool:
    """ "fammi un tiro di Destrezza, CD 10"."""
    skills = [phrase.after(verb, ("OF", "UNDER")) for verb in phrase.of("ROLL") if is_firm(verb)]
    key = check_of(last).key if isinstance(last, OneRoll) else ""
    return any(each.type == "SKILL" and each.value != key for each in skills)


def _is_about_something_else(phrase: Phrase, last: object) -> bool:
    """ "correggi la scheda", or "Scassinare a -1" after a roll of another skill."""
    if any(phrase.marks(phrase.before(each), "amend", "correction") for each in phrase.marked("sheet_word")):
        return True
    key = check_of(last).key if isinstance(last, OneRoll) and not last.keeps_books else ""
    tied = [phrase.before(each, ("LINK", "AT")) for each in phrase.of("MODIFIER")[:1]]
    skills = [each for each in tied if each.type == "SKILL" and not phrase.marks(each, "condition", "attack")]
    is_named_too = any(each.value == key for each in phrase.of("SKILL"))
    return bool(key) and not is_named_too and any(phrase.before(each).type != "PREP" for each in skills)


def _is_of_another_skill(number: Token, last: object) -> bool:
    """ "khopesh should be 12" is about a sheet, if the roll was of something else."""
    key = check_of(last).key if isinstance(last, OneRoll) else ""
    label = number.label if label_of(number) == "SKILL" else None
    return bool(key and label and label.value != key and not (isinstance(last, OneRoll) and last.keeps_books))


def _is_a_head_count(phrase: Phrase, number: Token) -> bool:
    """ "tre lupi... anzi due": a number with no label that is too small for a level, or amends a count."""
    amends_a_count = any(each.at < number.at and counts_things(phrase, each) for each in phrase.of("NUMBER"))
    return number.label is None and (number.value < LOWEST_USUAL_LEVEL or amends_a_count)


def _restated(phrase: Phrase) -> tuple[Token, Correct] | None:
    """A blow's distance or damage. Of "15 yards, not 20" it is the one that is not denied."""
    lengths = phrase.measures("length")
    figures = sorted([*lengths, *phrase.of("NUMBER")], key=lambda each: each.at)
    kept = [each for each in figures if not _is_denied(phrase, each)]
    if len(kept) != 1 or not (lengths or phrase.has("damage_word")):
        return None
    figure = kept[0]
    if not lengths:
        return figure, Correct(damage=whole_number(phrase, figure))
    return (figure, Correct(metres=figure.value[1])) if figure in lengths else None


def _other_foe(phrase: Phrase) -> Token | None:
    """Of "era sul Lupo, non sull'Orco" it is the one that is not denied."""
    last, names = phrase.context.roll_in_view, phrase.of("CHARACTER")
    kept = [each for each in names if not phrase.has_in_clause(each, "negation")]
    target, says_so = getattr(last, "foe", ""), phrase.has("meant", "correction") or len(kept) < len(names)
    is_like_it = len(kept) == 1 and phrase.context.standing(kept[0].value) == phrase.context.standing(target)
    says_so = says_so or (phrase.has("negation") and phrase.has("amend"))
    return kept[0] if target and says_so and is_like_it and kept[0].value != target and not phrase.asks else None


def _other_place(phrase: Phrase, last: Request, is_cued: bool) -> str:
    """ "era al torso", or "non miravo alla mano", which leaves the torso."""
    was, said = getattr(last, "location", ""), places(phrase)
    kept = [each.location for each in said if not phrase.has_in_clause(each.chunk, "negation")]
    if not (was and said) or phrase.asks or kept[1:]:
        return ""
    if not kept:
        return "torso" if said[0].location == was != "torso" else ""
    says_so = is_cued or phrase.has("meant", "correction") or len(kept) < len(said)
    return kept[0] if says_so and kept[0] != was else ""


def _is_denied(phrase: Phrase, figure: Token) -> bool:
    word = phrase.before(figure, LINKS)
    return phrase.marks(word, "negation") and word.clause == figure.clause


def modifiers_said(phrase: Phrase) -> tuple[Modifier, ...]:
    if not phrase.holds("MODIFIER"):
        return ()
    said = phrase.marked("amend", "forgot", "oops", "again", "same", "interjection")
    for word in phrase.of("PREP"):
        if word.value in ("cause", "for") and phrase.before(word).type == "MODIFIER":
            phrase = phrase.retyped(word, "LINK")  # The reason is "buio", not "per il buio".
    for first, second in pairwise(phrase.of("MODIFIER")):
        if (
            first.value == second.value
            and first.lead == "the"
            and phrase.marks(phrase.before(second, ("AT",)), "amend")
        ):
            phrase = phrase.retyped(second, "SYMBOL")  # "scordavo il -2, era a -2"
    return read_modifiers(phrase, {chunk for chunk in said if chunk.type != "MODIFIER"})[0]
