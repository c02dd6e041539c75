"""Reads awards, spending and questions about points amid other words."""

from collections.abc import Iterator

from assistant.features.points.values import AwardPoints, ShowPoints, SpendPoints
from assistant.language.frames import Candidate, Frame, Subject, addressed_only, in_play, named_subjects, subjects
from assistant.language.phrase import Phrase
from assistant.language.stretches import Stretch, whole_text
from assistant.limits import NAME_CHARACTERS

_REACH = 4


def _read(phrase: Phrase) -> Iterator[Candidate]:
    text = whole_text(phrase.tagged)
    found = next((each for each in text.each("POINTS") if not _is_a_pools(text.of(each), phrase)), None)
    if found is None:
        return
    word = text.of(found)
    own = phrase.context.sheet_of()
    traits = [f"points {found.value}", f"fight {phrase.context.turn_order_runs}", f"ledger {bool(own and own.ledger)}"]
    # A mere "punti" may be of damage or of fatigue.
    is_of_a_pool = found.value == "loose" and (text.find("EXERTION") or phrase.has("feat:fall"))
    is_of_a_pool = is_of_a_pool or (found.value == "loose" and not phrase.addressed and phrase.context.turn_order_runs)
    if (counted := _amount(text, word)) and not is_of_a_pool:
        yield from _changes(phrase, *counted, word, traits)
    if not any(token.word[0].isdecimal() for token in text.tokens):
        used = [*word.chunks(phrase), *phrase.marked("asking", "how_much")] or phrase.chunks[:1]
        for subject in subjects(phrase, changes=False):
            command = f"points {subject.who}".strip()
            yield Candidate("look.points", ShowPoints(subject.who), used, traits, subject, command)
        if phrase.context.is_gm or phrase.has("everyone", "we", "each_one") or text.find("ALL_PLAYERS"):
            yield Candidate("look.points", ShowPoints(of_all=True), used, traits, Subject("party"))


def _is_a_pools(word: Stretch, phrase: Phrase) -> bool:
    """ "punti ferita", "points of damage"."""
    tokens = word.tagged.tokens[word.start : word.end + 2]
    return phrase.has_between(tokens[0].start, tokens[-1].end, "pool", "harm", "harm_type", "modifier_noun")


def _amount(text: Stretch, word: Stretch) -> tuple[int, Stretch] | None:
    """The number before the word, or else the only one."""
    of_names = {at for each in text.each("PERSON") for at in range(each.start, each.end)}
    numbers = [at for at, token in enumerate(text.tokens) if token.type == "NUMBER" and at not in of_names]
    for at in [at for at in numbers if 0 < word.start - at <= _REACH][-1:] or numbers * (len(numbers) == 1):
        token = text.tokens[at]
        return (token.value, Stretch(text.tagged, at, at + 1)) if isinstance(token.value, int) else None
    single = next((each for each in text.each("SINGLE") if 0 <= word.start - each.end <= 1), None)
    return (1, text.of(single)) if single else None


def _changes(phrase: Phrase, amount: int, number: Stretch, word: Stretch, traits: list[str]) -> Iterator[Candidate]:
    text, context = whole_text(phrase.tagged), phrase.context
    verbs = {kind: text.of(found) for kind in ("AWARD", "EARN", "SPEND", "REMOVE") if (found := text.find(kind))}
    used = [chunk for part in (number, word, *verbs.values()) for chunk in part.chunks(phrase)] or phrase.chunks[:1]
    if not (phrase.addressed or phrase.is_stated(used[0])):
        return
    traits = [*traits, *(f"verb {kind}" for kind in verbs)]
    is_negative = number.start > 0 and text.tokens[number.start - 1].word == "-"
    rest = text.after(max(number.end, word.end))
    named = [each for each in named_subjects(phrase) if each.standing in ("own", "player")]
    if "SPEND" in verbs or "REMOVE" in verbs or is_negative:
        # With a new level in it, the message is a change to the sheet.
        for subject in subjects(phrase, changes=True) if len(phrase.of("NUMBER")) <= 1 else ():
            spending = SpendPoints(amount, subject.who, _reason(rest, "PURPOSE"))
            yield Candidate("change.points.spend", spending, used, traits, subject)
    elif context.is_gm or (phrase.addressed and not context.has_gm):
        further = _further_award(rest, phrase)
        if further:
            rest, used = rest.before(further[0].start), [*used, *further[0].chunks(phrase)]
            named = [each for each in named if each.chunk not in used]
        reason, more = _reason(rest, "REASON"), further[1] if further else None
        for_all = text.find("ALL_PLAYERS") is not None or phrase.has("everyone", "each_one")
        earners = [
            each for each in named if each.chunk and not (reason and each.chunk.start > phrase.text.rfind(reason))
        ]
        for some in (earners, *([each] for each in earners if earners[1:])) if earners else ():
            award = AwardPoints(amount, tuple(each.who for each in some), reason, more)
            names = [each.chunk for each in some if each.chunk]
            yield Candidate("change.points.award", award, [*used, *names], [*traits, f"for all {for_all}"], some[0])
        if for_all or not earners:
            used += phrase.marked("everyone", "each_one")
            award = AwardPoints(amount, (), reason, more)
            yield Candidate("change.points.award", award, used, [*traits, f"to all {for_all}"], Subject("party"))


def _further_award(rest: Stretch, phrase: Phrase) -> tuple[Stretch, AwardPoints] | None:
    """The "e uno in più a Sara" after an award."""
    for at, token in enumerate(rest.tokens, rest.start):
        said, joint = rest.after(at), rest.after(at - 1)
        is_a_count = (token.type == "NUMBER" and isinstance(token.value, int)) or said.opening("SINGLE")
        is_joined = joint.opening("ALSO") or joint.tokens[0].type in ("COMMA", "SIGN", "STOP")
        is_joined = is_joined or phrase.words.tag(joint.tokens[0].word) == "SIGN"
        person = said.find("PERSON") if is_a_count and is_joined else None
        if person and phrase.context.standing(person.value) != "npc":
            amount = token.value if token.type == "NUMBER" else 1
            return joint, AwardPoints(amount, (person.value,), _reason(said.after(person.end), "REASON"))
    return None


def _reason(rest: Stretch, opening: str) -> str:
    """To the end of its clause."""
    end = next((at for at, token in enumerate(rest.tokens, rest.start) if token.word == "."), rest.end)
    found = rest.before(end).find(opening)
    said = rest.after(found.start) if found else rest.before(rest.start)
    stop = next((at for at, token in enumerate(said.tokens, said.start) if token.type in ("COMMA", "STOP")), said.end)
    reason = " ".join(said.before(stop).text.split())
    is_an_earner = found and any(said.after(found.end).opening(each) for each in ("PERSON", "ALL_PLAYERS"))
    return reason if len(reason) <= NAME_CHARACTERS and not is_an_earner else ""


def _spent_on_a_level(phrase: Phrase) -> Iterator[Candidate]:
    """ "spendo 2 punti per alzare Furtività" can be nothing else."""
    is_plain = [each.at < phrase.first_marked("raise").at for each in phrase.of("NUMBER")] == [True] and not (
        phrase.asks or phrase.holds("CHARACTER") or phrase.has("one_step", "negation", "supposing", "conditional")
    )
    return (each for each in _read(phrase) if is_plain and "verb SPEND" in each.traits and each.label.endswith("spend"))


FRAMES = [
    Frame("change.points", "points_word raise NUMBER SKILL", _spent_on_a_level, addressed_only, is_exact=True),
    Frame("change.points", "experience | points_word", _read, in_play),
]
