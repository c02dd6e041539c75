"""Reads what leans on an earlier message: answers, repeats, corrections and undo."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations
from typing import Any

from msgspec.structs import replace

from assistant.language.evidence import bucket
from assistant.language.forms import Match
from assistant.language.frames import Candidate, Command, Frame, Reading, SetPhrase, attempt, groups, subjects
from assistant.language.phrase import LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import LOWEST_USUAL_LEVEL, counts_things, refuse_leftovers, whole_number
from assistant.language.slots.modifiers import conditions_in, edge_of, read_modifiers
from assistant.model.context import Context
from assistant.model.intent import Intent, Supply, Unclear, Undo
from assistant.model.names import fold, is_form_of
from assistant.model.requests import Again, Consent, Correct, D20Check, Modifier, Several
from assistant.play.terms import OneRoll, check_of
from assistant.replies.writer import later

_AROUND_A_NUMBER = LINKS | {"STOP", "CLOSE", "COMMA", "LEVEL", "MODIFIER", "SKILL", "STAT", "UNIT", "BUT"}
_LONGEST_ANSWER = 6
_LARGEST_FIX = 10
_MOST_READINGS = 4
_MOST_WORDS_UNCLAIMED = 4
_MOST_LINES_BETWEEN = 3
"""After more talk than this, "anch'io" agrees with someone."""


def _answer(phrase: Phrase) -> Supply | None:
    """ "12", "ho dodici", "SA 11", "5 kg", "12 -2", or "+3" for a d20 bonus."""
    amends = phrase.has("oops") and phrase.holds("LINK")
    if (
        len(phrase.chunks) > _LONGEST_ANSWER
        or not phrase.context.awaits_answer
        or amends
        or (phrase.has("amend", "forgot", "oops") and phrase.holds("MODIFIER"))
    ):
        return None
    amounts = [chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MEASURE")]
    modifiers = phrase.of("MODIFIER")
    if not amounts and len(modifiers) == 1:
        amounts, modifiers = modifiers, []
    if len(amounts) != 1 or not all(isinstance(modifier.value, int) for modifier in modifiers):
        return None
    amount = amounts[0]
    others = [c for c in phrase.chunks if c is not amount and c.type not in _AROUND_A_NUMBER]
    plain = all(chunk.type != "COUNTER" and phrase.marks(chunk, "interjection", "hedge") for chunk in others)
    is_a_change = phrase.has("carry") and phrase.holds("STAT")
    if not plain or is_a_change or amount.lead == "the":
        return None
    named = next((chunk for chunk in phrase.chunks if chunk.type in ("SKILL", "STAT")), None)
    measured = amount.type == "MEASURE"
    if measured and amount.value[0] not in ("length", "weight", "time", "fp", "hp", "speed"):
        return None
    return Supply(
        value=amount.value[1] if measured else amount.value,
        modifiers=tuple(modifier.value for modifier in modifiers),
        has_unit=measured,
        key=named.value if named else "",
        name=phrase.quote(named) if named else "",
    )


def _answers(phrase: Phrase) -> list[Candidate]:
    answer = _answer(phrase)
    return [Candidate("answer", answer, phrase.chunks)] if answer else []


def _consents(phrase: Phrase) -> Iterator[Candidate]:
    """A yes or no to a called roll, in any words that name no other."""
    verb = next(iter(phrase.of("ROLL")), None)
    is_asked = phrase.asks and not (verb and is_firm(verb) and not phrase.sentence_of(verb).asks)
    is_put_off = is_asked or (verb and phrase.has_in_clause(verb, "negation", "later", "conditional", "supposing"))
    # "tiro Percezione" is read as that roll, which takes up a call for it.
    if (is_put_off and not phrase.addressed) or (
        verb and is_firm(verb) and phrase.after(verb, ("UNDER", "OF")).type == "SKILL"
    ):
        return
    if (
        phrase.context.is_called
        and not phrase.holds("DICE")
        and (verb or phrase.has("accept") or not phrase.has("acquiring"))
        and all(counts_things(phrase, n) for n in phrase.of("NUMBER"))
    ):
        used = [
            *phrase.of("ROLL"),
            *phrase.marked("accept", "condition", "advantage", "disadvantage"),
            *phrase.of("MODIFIER"),
            *phrase.of("DIE"),
        ]
        yield attempt(
            "follow.accept",
            used or phrase.chunks[:1],
            (),
            lambda: Consent(True, _modifiers(phrase), conditions_in(phrase), edge_of(phrase)),
            "accept",
        )
        if (refusal := phrase.marked("no")) and phrase.addressed:
            yield Candidate("follow.decline", Consent(False), refusal)


def _repeats(phrase: Phrase) -> Iterator[Candidate]:
    """ "ci riprovo", "anch'io", "stessa cosa ma a -2"."""
    context = phrase.context
    target = next((number for number in phrase.of("NUMBER") if label_of(number) == "TARGET"), None)
    words = phrase.marked("again", "same")
    used = [*words, *phrase.of("MODIFIER"), *phrase.of("ROLL"), *phrase.marked("condition"), *filter(None, [target])]
    if phrase.holds("DICE") or any(phrase.marks(phrase.after(each), "money", "owned") for each in phrase.of("NUMBER")):
        return
    if not words and phrase.holds("NUMBER", "SKILL", "MEASURE"):
        return
    refuse_leftovers(
        phrase,
        [number for number in phrase.of("NUMBER") if number is not target and number not in words],
        words[0] if words else phrase.chunks[0],
    )
    is_bare = phrase.has("lift_off") and (phrase.has("modifier_noun") or bool(_waived(phrase)))
    modifiers = _modifiers(phrase) or (() if is_bare else None)
    again = Again(
        modifiers=modifiers, notes=conditions_in(phrase), target=whole_number(phrase, target) if target else None
    )
    used, traits = used or phrase.chunks[:1], [f"cued {bool(words)}"]

    def ways(last: object) -> Iterator[tuple[str, Again]]:
        may_add = bool(modifiers) and (not isinstance(last, OneRoll) or _has_own_modifiers(last))
        if not (may_add and phrase.has("on_top")):
            yield "replacing" if may_add else "plain", again
        if may_add:
            yield "adding", replace(again, adds=True)

    if context.has_roll_in_view or (phrase.addressed and words):
        for way, intent in ways(context.roll_in_view):
            in_view = f"in view {context.has_roll_in_view}"
            yield Candidate(f"follow.again.{way}", intent, used, [*traits, in_view], command="again")
    is_fresh = (phrase.addressed or context.lines_of_talk <= _MOST_LINES_BETWEEN) and not _names_a_thing(phrase)
    is_fresh = is_fresh and not (phrase.has("at_a_loss") or _is_no_fix(phrase))
    is_fresh = is_fresh and not (context.is_gm and phrase.holds("SKILL") and not phrase.has("same"))
    for subject in subjects(phrase, changes=True) if context.anothers_roll and is_fresh else ():
        for way, intent in ways(context.anothers_roll):
            yield Candidate(f"follow.too.{way}", replace(intent, theirs=True, who=subject.who), used, traits, subject)


def _is_no_fix(phrase: Phrase) -> bool:
    """Nobody rolls at -50."""
    return not phrase.command and any(abs(each.value) > 2 * _LARGEST_FIX for each in phrase.of("MODIFIER"))


def _names_a_thing(phrase: Phrase) -> bool:
    """ "caffè anche per me": a word that means nothing here stands beside the "me too"."""
    same = phrase.marked("same")
    known = phrase.marked(*phrase.cues)
    beside = (phrase.before(same[0]), phrase.after(same[-1])) if same and not phrase.holds("ROLL", "SKILL") else ()
    return any(
        each.type in ("WORD", "UNIT", "STAT")
        and each not in known
        and (each.lead or each.type == "WORD")
        and (each.lead or not phrase.words.knows(each.word))
        for each in beside
    )


def _has_own_modifiers(roll: OneRoll) -> bool:
    return any(each.rule is None for each in check_of(roll).modifiers)


def _waived(phrase: Phrase) -> list[Token]:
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


def _corrections(phrase: Phrase) -> Iterator[Candidate]:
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
    signed = [*_waived(phrase), *phrase.of("MODIFIER")]
    numbers = [
        n for n in phrase.of("NUMBER") if not (counts_things(phrase, n) or label_of(n) == "COUNTER" or n in cues)
    ]
    stated, conditions = [*phrase.of("MODIFIER"), *phrase.of("UNSIGNED")], phrase.marked("condition")
    if _is_no_fix(phrase) or (any(_counts_goods(phrase, chunk) for chunk in stated) and not phrase.command):
        return
    if phrase.holds("DICE") or not (last or phrase.command or phrase.has("amend", "oops")):
        return

    def reading(
        kind: str, chunks: list[Token], fix: Callable[[], Correct], *traits: str, command: str = ""
    ) -> Candidate:
        return attempt(f"follow.correct.{kind}", [*chunks, *cues], [*state, *traits], fix, command)

    def amended(*spent: Token, **changes: Any) -> Correct:
        refuse_leftovers(phrase, [number for number in numbers if number not in spent], phrase.chunks[0])
        return Correct(_modifiers(phrase) or None, **changes)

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
    old = [chunk for chunk in signed if chunk.value in [each.value for each in had]]
    # Beside a new value, the old one is named to be taken away, unless a reason shows that it is restated.
    if stated and not (old and len(signed) > 1 and not all(each.reason for each in _modifiers(phrase))):
        repeats = f"repeats {bool(old)}"
        command = "correct " + " ".join(f"{chunk.value:+}" for chunk in stated)
        # With nothing of the player's to replace, replacing and adding come to the same.
        if not isinstance(last, OneRoll) or _has_own_modifiers(last):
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
        kind = "target" if phrase.holds("TARGET") or isinstance(last, D20Check) else "level"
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
    for skill in phrase.of("SKILL")[:_MOST_READINGS]:
        is_same = isinstance(last, OneRoll) and check_of(last).key == skill.value
        yield reading("skill", [skill], partial(Correct, name=phrase.quote(skill), key=skill.value), f"same {is_same}")
    if isinstance(last, D20Check) and (edge := edge_of(phrase)):
        yield reading("edge", phrase.marked(edge), partial(Correct, edge=edge))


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


def _is_denied(phrase: Phrase, figure: Token) -> bool:
    word = phrase.before(figure, LINKS)
    return phrase.marks(word, "negation") and word.clause == figure.clause


def _modifiers(phrase: Phrase) -> tuple[Modifier, ...]:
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


def _undoing(phrase: Phrase) -> Iterator[Candidate]:
    """ "annulla i danni a Ilde" is about that sheet. An attack on someone may have left no trace on theirs."""
    words = phrase.marked("undo") or phrase.chunks[:1]
    clause = phrase.clause_of(words[0])
    named = [each for each in clause if each.type == "CHARACTER" and each.at > words[0].at]
    named = [each for each in named if phrase.marks(phrase.before(each), "dealt_to")] or named
    of_points = any(phrase.marks(each, "harm", "pool") for each in clause)
    is_a_move = any(phrase.marks(each, "attack", "blow") for each in clause) and not of_points
    who = named[0].value if named and not is_a_move and phrase.context.sheet_of(named[0].value) else ""
    who = who or next((each.kind for each in groups(phrase) if of_points and each.chunk in clause), "")
    apology = [each for each in phrase.marked("oops", "correction") if each.at < words[0].at]
    used = [*words, *(apology if phrase.context.has_just_changed else ())]
    intent = Undo(who, of_points and bool(who))
    yield Candidate("change.undo", intent, used, [f"cued {phrase.has('undo')}"], command=f"undo {who}".strip())


def _undo_for(match: Match) -> Intent | None:
    who = match.name("WHO")
    is_meant = match.addressed or (match.has("ABOUT", "OWNS") and match.context.is_gm)
    return Undo(who) if is_meant and match.may_mean_character(who) else None


def _consent(yes: bool, match: Match) -> Intent | None:
    """With nothing open, an addressed "tiro" is the start of a roll."""
    context = match.context
    is_open = match.command or context.awaits_answer or (match.addressed and context.awaits_yes_or_no)
    return Consent(yes) if is_open else None


def _bare_consent(yes: bool, match: Match) -> Intent | None:
    is_heard = (match.addressed and match.context.awaits_answer) or match.context.awaits_yes_or_no
    return Consent(yes) if is_heard else None


def _what_to_roll(phrase: Phrase, options: Sequence[str], seems_a_request: bool) -> Intent | None:
    is_bare = phrase.holds("ROLL", "NUMBER") and not phrase.holds("WORD", "SKILL", "STAT", "TARGET")
    if phrase.command or (is_bare and not phrase.asks):
        return Unclear("what_to_roll", phrase.quote(*phrase.chunks), options=tuple(options))
    return None


def _has_a_roll(table: Context) -> bool:
    return table.has_roll_in_view


READING = Reading(
    frames=[
        Frame("answer", "NUMBER | MEASURE | MODIFIER", _answers, lambda table: table.awaits_answer, is_exact=True),
        Frame("follow.accept", "", _consents, lambda table: table.is_called),
        Frame(
            "follow.again",
            "again | same",
            _repeats,
            lambda table: table.has_roll_in_view or bool(table.anothers_roll),
            is_open=True,
        ),
        Frame(
            "follow.correct",
            "amend | forgot | oops | that_roll | lift_off | MODIFIER | condition | correction | meant | TARGET NUMBER"
            " | negation NUMBER",
            _corrections,
            _has_a_roll,
            ["correct"],
        ),
        Frame("change.undo", "undo", _undoing, lambda table: table.has_just_changed),
    ],
    forms={"undo_for": _undo_for},
    phrases={
        "yes": SetPhrase(partial(_consent, True)),
        "no": SetPhrase(partial(_consent, False)),
        "go": SetPhrase(lambda match: Consent(True) if match.context.is_called else None),
        "at_once": SetPhrase(Consent(True), lambda table: table.is_called and not table.lines_of_talk),
        "bare_yes": SetPhrase(partial(_bare_consent, True)),
        "bare_no": SetPhrase(partial(_bare_consent, False)),
        "again": SetPhrase(Again(), _has_a_roll),
        "unmodified": SetPhrase(Correct(modifiers=()), _has_a_roll),
        "undo": SetPhrase(Undo(), lambda table: table.has_just_changed),
    },
    commands={
        "roll": Command(later("/roll Lockpicking 9 -5"), later("Roll a skill or dice")),
        "secret": Command(later("/secret Perception 12"), later("Roll in secret")),
        "call": Command(later("/call Mirtilla Perception -2")),
        "party": Command(later("/party Perception -2")),
        "accept": Command(later("/accept"), alone="yes"),
        "decline": Command(later("/decline"), alone="no"),
        "again": Command(later("/again"), alone="again"),
        "correct": Command(later("/correct -2")),
        "undo": Command(later("/undo"), later("Take back the last change"), alone="undo"),
    },
    otherwise=_what_to_roll,
)
