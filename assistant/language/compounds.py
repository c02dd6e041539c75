"""Two requests in one message: "mi rialzo e attacco l'orco", "3 punti a testa, chiudiamo qui".

The readings of the whole message show where a second one may lie. Each half must then be understood on its own.
"""

from collections.abc import Callable, Sequence

from assistant.language.frames import Candidate
from assistant.language.phrase import JOINTS, Phrase, is_firm
from assistant.language.pieces import Piece, is_loose
from assistant.language.scanner import Token
from assistant.model.intent import InOrder, Intent, Unclear
from assistant.model.requests import Again, CallForRoll, Correct

_MOST_TRIES = 2
_MOST_LEFT_OVER = 1
_UNREAL = ("supposing", "conditional", "planning", "quoted")


def compound(
    phrase: Phrase, ranked: Sequence[Candidate], is_sure: bool, read: Callable[[str, bool], Piece | None]
) -> InOrder | None:
    """`ranked` has the likeliest first, and `read` takes a text and whether it is addressed."""
    best, *others = ranked
    if not _acts(best.intent):
        return None
    is_real = phrase.addressed or not phrase.has(*_UNREAL)
    if best.intent.is_given_by_name and (is_real or is_sure) and (both := _one_each(phrase, best, others, read)):
        return both
    if not is_real:
        return None
    partners: dict[type, Candidate] = {}
    for other in others:
        later = max(best.used[0], other.used[0], key=lambda chunk: chunk.at)
        is_joined = other.intent.goes_along and phrase.before(phrase.before(later)).type == "AND"
        is_apart = (is_joined or other.used[0].clause != best.used[0].clause) and type(other.intent) is not type(
            best.intent
        )
        if (
            is_apart
            and _acts(other.intent)
            and (best.intent.goes_along or other.intent.goes_along or _is_brought_on(best, other))
        ):
            partners.setdefault(type(other.intent), other)
    for other in list(partners.values())[:_MOST_TRIES]:
        first, second = sorted((best, other), key=lambda each: each.used[0].at)
        if (joint := _joint(phrase, first.used[0], second.used[0])) is None:
            continue
        intents = []
        for candidate, start, end in ((first, 0, joint.start), (second, joint.end, len(phrase.text))):
            if candidate is best and is_sure and not best.intent.goes_along:
                intents.append(best.intent)  # It keeps what it took from the other half.
            elif intent := _alone(phrase, candidate, _half(phrase, candidate, start, end), read, is_sure):
                intents.append(intent)
        if len(intents) == 2 and (any(each.goes_along for each in intents) or _is_brought_on(best, other)):
            is_second_the_main = intents[0].goes_along and not intents[1].goes_along
            return InOrder(tuple(intents), int(is_second_the_main))
    return None


def _is_brought_on(best: Candidate, other: Candidate) -> bool:
    """A wound and the roll that the GM calls for with it: "Ilde subisce 3 danni e fa un TS su Costituzione"."""
    change, call = sorted((best, other), key=lambda each: isinstance(each.intent, CallForRoll))
    return (
        change.label.startswith("change.pool.")
        and isinstance(call.intent, CallForRoll)
        and any(map(is_firm, call.used))
    )


def _one_each(
    phrase: Phrase, best: Candidate, others: Sequence[Candidate], read: Callable[[str, bool], Piece | None]
) -> InOrder | None:
    """ "Ilde, tira IN a -3. Ugo invece Percezione"."""
    alike = [each for each in (best, *others) if type(each.intent) is type(best.intent)]
    subjects = [each.subject for each in alike if each.subject and each.subject.standing != "stranger"]
    names = sorted({each.chunk for each in subjects if each.chunk}, key=lambda name: name.at)
    if len(names) != 2 or (joint := _joint(phrase, *names)) is None:
        return None
    start = max((each.end for each in phrase.of("STOP") if each.at < names[0].at), default=0)
    first, second = phrase.text[start : joint.start], phrase.text[joint.end :]
    verbs = phrase.of("ROLL")
    if verbs and verbs[-1].at < joint.at and phrase.after(names[1], ("COMMA",)).type in ("SKILL", "WORD"):
        # "Sara tirami Occultismo, Giulia Trappole" says the verb once.
        second = f"{phrase.text[joint.end : names[1].end]} {phrase.quote(verbs[-1])}{phrase.text[names[1].end :]}"
    halves = [read(text.strip(), phrase.addressed) for text in (first, second)]
    intents = tuple(each.intent for each in halves if each and type(each.intent) is type(best.intent))
    return InOrder(intents) if len(intents) == 2 else None


def _alone(
    phrase: Phrase, candidate: Candidate, text: str, read: Callable[[str, bool], Piece | None], is_extra: bool
) -> Intent | None:
    """What goes along must be beyond doubt, since an addressed message has asides too: "ho le mani piene"."""
    is_an_aside = candidate.intent.goes_along or is_extra
    piece = read(text, phrase.addressed and not is_an_aside)
    if piece is None or type(piece.intent) is not type(candidate.intent) or not _acts(piece.intent):
        return None
    is_idle = piece.candidate is not None and "changes False" in piece.candidate.traits
    is_vague = (
        piece.candidate is not None
        and piece.candidate.label.startswith("turns.")
        and (is_loose(piece) or bool(piece.left_over))
    )
    return None if is_an_aside and (is_idle or is_vague or piece.left_over > _MOST_LEFT_OVER) else piece.intent


def _acts(intent: Intent) -> bool:
    return not (intent.only_looks or isinstance(intent, Unclear | InOrder | Correct | Again))


def _joint(phrase: Phrase, first: Token, second: Token) -> Token | None:
    joints = [each for each in phrase.between(first, second) if each.type in JOINTS]
    return min(joints, key=lambda each: (JOINTS.index(each.type), -each.at), default=None)


def _half(phrase: Phrase, candidate: Candidate, start: int, end: int) -> str:
    """The second half of "Ilde recupera 3 PD e si sveglia" is about her too."""
    subject, text = candidate.subject, phrase.text[start:end].strip()
    is_borrowed = subject and subject.role in ("named", "called") and subject.chunk and subject.chunk.end <= start
    is_shared = subject and subject.role == "party" and subject.chunk and subject.chunk.end <= start
    names_another = any(start <= each.start < end for each in phrase.of("CHARACTER"))
    if subject and subject.chunk and is_shared and not names_another:
        names = [each for each in phrase.of("CHARACTER") if each.end <= start] or [subject.chunk]
        return f"{phrase.quote(*names)} {text}"
    return f"{subject.who} {text}" if subject and is_borrowed and not names_another else text
