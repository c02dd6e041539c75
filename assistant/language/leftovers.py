"""What a chosen reading leaves of its message: more names, a further request, or words to own up to.

It looks at the intent itself, so that it holds for every frame.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile

from msgspec import to_builtins
from msgspec.structs import replace

from assistant.language.evidence import left_over
from assistant.language.frames import Candidate, groups, name_lists
from assistant.language.phrase import JOINTS, Phrase
from assistant.language.pieces import Piece, is_loose
from assistant.language.scanner import Token
from assistant.model.intent import InOrder, Intent, LeftOut, Unclear
from assistant.model.names import fold
from assistant.model.requests import CallForRoll, SuccessRoll

_UNREAL = ("supposing", "conditional", "planning", "quoted", "later", "past", "negation", "another_time")
_THE_ROLL_ITSELF = re.compile(r"3d|\d?d20")
_NAMED = ("SKILL", "NUMBER", "MEASURE", "DICE", "MODIFIER")
_OF_A_THING = ("WORD", "SKILL", "STAT", "OF", "CHARACTER")
_LONGEST_THING = 3
_MOST_FURTHER = 2
_MOST_LEFT_OVER = 1


def with_the_rest(chosen: Candidate, phrase: Phrase, read: Callable[[str], Piece | None]) -> Intent:
    """`read` takes a part of the message as if it were addressed."""
    intent = chosen.intent
    if isinstance(intent, Unclear) or "doubt" in chosen.traits:
        return intent
    alike = _for_each_name(intent, phrase)
    further = dict(_further(chosen, phrase, read)) if phrase.addressed else {}
    earlier = [each for start, each in further.items() if start < chosen.used[0].at]
    intents = [*earlier, *alike, *(each for each in further.values() if each not in earlier)]
    if parts := (
        *_left_out(intents, chosen, phrase),
        *_repeats(chosen, phrase),
        *_things(intents, chosen, phrase),
        *_states(intents, chosen, phrase),
    ):
        intents.append(LeftOut(parts))
    return InOrder(tuple(intents), len(earlier)) if intents[1:] else intent


def _repeats(chosen: Candidate, phrase: Phrase) -> list[str]:
    """A call is for one roll."""
    is_a_call = isinstance(chosen.intent, CallForRoll) and type(chosen.intent.request) is SuccessRoll
    times = [*phrase.measures("times"), *phrase.marked("twice")] if is_a_call else []
    return [phrase.quote(each) for each in times[:1] if each.clause == chosen.used[0].clause]


def _things(intents: Sequence[Intent], chosen: Candidate, phrase: Phrase) -> Iterator[str]:
    """Short noun phrases that stand in a list beside things that were booked."""
    if not chosen.label.startswith("change.goods") or intents[1:]:
        return
    parts = _parts(phrase.sentence_of(chosen.used[0]))
    held = " ".join(fold(each) for each in _values(to_builtins(intents)) if isinstance(each, str))
    for whole in parts[1:]:
        part = list(takewhile(lambda each: each.type != "PREP", whole)) or whole
        is_a_thing = len(part) <= _LONGEST_THING and all(each.type in _OF_A_THING for each in part)
        is_listed = part[0].lead in ("a", "the") or part[0].type == "CHARACTER"
        nouns = [each for each in part if each.type in ("WORD", "SKILL", "STAT")]
        if is_a_thing and is_listed and nouns and not any(each in chosen.used or each.word in held for each in nouns):
            yield from [phrase.quote(*part)] * (phrase.before(part[0]).type == "AND" or whole is not parts[-1])


def _states(intents: Sequence[Intent], chosen: Candidate, phrase: Phrase) -> list[str]:
    """The "prona" of "perdi 3 PF e sei prona"."""
    is_a_wound = chosen.label.startswith("change.pool.lose") and not intents[1:]
    words = [
        each
        for each in phrase.marked("status:prone", "status:stunned", "ailment")
        if is_a_wound and each.at > chosen.used[0].at
    ]
    joints = [each.type for word in words[-1:] for each in phrase.between(chosen.used[0], word) if each.type in JOINTS]
    return [phrase.quote(each) for each in words[-1:] if joints == ["AND"] and phrase.is_stated(each)]


def _parts(phrase: Phrase) -> list[list[Token]]:
    return [list(part) for is_joint, part in groupby(phrase.chunks, lambda each: each.type in JOINTS) if not is_joint]


def _for_each_name(intent: Intent, phrase: Phrase) -> list[Intent]:
    """ "come stanno Ilde e Ugo?"."""
    who = getattr(intent, "who", "") if intent.only_looks else ""
    for names in name_lists(phrase) if who else ():
        sheets = [sheet.name for each in names if (sheet := phrase.context.sheet_of(each.value))]
        if who in sheets:
            return [replace(intent, who=each) for each in dict.fromkeys(sheets)]
    return [intent]


def _further(chosen: Candidate, phrase: Phrase, read: Callable[[str], Piece | None]) -> Iterator[tuple[int, Intent]]:
    """By where each begins. It is done only if plain on its own, since people add remarks to a request."""
    for run in list(_unread_runs(chosen, phrase))[:_MOST_FURTHER]:
        start, end = phrase.before(run[0]).end, run[-1].end
        piece = None if phrase.has_between(start, end, *_UNREAL) else read(phrase.text[start:end].strip())
        if piece is None or piece.intent == chosen.intent or isinstance(piece.intent, Unclear) or is_loose(piece):
            continue
        is_asked_for = piece.intent.only_looks and phrase.has_between(start, end, "show", "asking", "how_much")
        if (is_asked_for and piece.left_over <= _MOST_LEFT_OVER) or (piece.intent.goes_along and not piece.left_over):
            yield run[0].at, piece.intent
        elif not piece.intent.only_looks and any(each.type in _NAMED for each in run):
            yield len(phrase.chunks), LeftOut((phrase.quote(*run),))


def _unread_runs(chosen: Candidate, phrase: Phrase) -> Iterator[list[Token]]:
    """Parts that are added with an "and", and of which the reading takes no word."""
    left = set(left_over(chosen, phrase))
    for at, part in enumerate(_parts(phrase)):
        is_joined = phrase.before(part[0]).type in ("AND", "THEN")
        is_joined |= at == 0 and phrase.after(part[-1]).type in ("AND", "THEN")
        taken = [each for each in part if each in chosen.used and each.type != "LINK"]
        is_read = chosen.used[0] in taken or len(taken) >= max(1, len(left.intersection(part)))
        if is_joined and not is_read and part[1:]:
            yield part


def _left_out(intents: Sequence[Intent], chosen: Candidate, phrase: Phrase) -> tuple[str, ...]:
    if not (phrase.holds("DICE", "MODIFIER", "NUMBER") or phrase.of("CHARACTER")[1:]) or chosen.intent.only_looks:
        return ()
    held = list(_values(to_builtins(intents)))
    dropped = [each for each in phrase.chunks if _matters(each, chosen, phrase) and not _is_held(each, held, phrase)]
    for names in () if chosen.label.startswith("turns.") else name_lists(phrase):
        lacking = [each for each in names if not _is_held(each, held, phrase)]
        dropped += lacking if len(lacking) < len(names) else []
    return tuple(dict.fromkeys(_around(each, phrase) for each in dropped))


def _matters(chunk: Token, chosen: Candidate, phrase: Phrase) -> bool:
    if chunk.type not in ("DICE", "MODIFIER", "NUMBER") or not phrase.is_stated(chunk):
        return False
    if phrase.has_in_clause(chunk, *_UNREAL) or chunk.word in phrase.words.doubtful_numbers:
        return False
    if chunk.type == "NUMBER":
        counts_people = (
            chunk.lead == "the"
            or phrase.has("everyone", "each_one")
            or phrase.before(chunk).type in ("PREP", "OF")
            or any(each.chunk is phrase.after(chunk) for each in groups(phrase))
        )
        is_near = chunk not in chosen.used and chunk.clause == chosen.used[0].clause
        return phrase.addressed and is_near and not counts_people
    return chunk.type == "DICE" or chunk not in chosen.used


def _is_held(chunk: Token, held: Sequence[object], phrase: Phrase) -> bool:
    texts = [f" {fold(each)} " for each in held if isinstance(each, str)]
    if any(f" {fold(phrase.quote(chunk))} " in each for each in texts):
        return True
    if chunk.type == "CHARACTER":
        sheet = phrase.context.sheet_of(chunk.value)
        return sheet is None or f" {fold(sheet.name)} " in texts or f" {fold(chunk.value)} " in texts
    numbers = {abs(each) for each in held if isinstance(each, int | float) and not isinstance(each, bool)}
    if chunk.type == "DICE":
        sides = [each for each in _values(to_builtins(chunk.value)) if isinstance(each, int)]
        return (
            numbers.issuperset(sides)
            or (chunk.word[-1] == "d" and sides[0] in numbers)
            or _THE_ROLL_ITSELF.match(chunk.word) is not None
        )
    return abs(chunk.value) in numbers


def _values(tree: object) -> Iterator[object]:
    if isinstance(tree, dict):
        tree = [each for key, each in tree.items() if key != "type"]
    if isinstance(tree, list | tuple):
        for each in tree:
            yield from _values(each)
    else:
        yield tree


def _around(chunk: Token, phrase: Phrase) -> str:
    """A figure with the word that it goes with."""
    following = phrase.after(chunk, ("OF", "PREP", "AT"))
    has_a_word = chunk.type != "CHARACTER" and following.type in ("WORD", "SKILL", "UNIT")
    return phrase.quote(chunk, following) if has_a_word and following.clause == chunk.clause else phrase.quote(chunk)
