"""Two requests in one message: "mi rialzo e attacco l'orco", "3 punti a testa, chiudiamo qui".

The readings of the whole message show where a second one may lie. Each half must then be understood on its own.
"""

from collections.abc import Callable, Sequence

from assistant.language.frames import Candidate
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.model.intent import InOrder, Intent, Unclear

_JOINTS = ("STOP", "THEN", "AND", "COMMA")
"""The likeliest place to cut comes first."""
_MOST_TRIES = 2
_UNREAL = ("supposing", "conditional", "planning", "quoted")


def compound(
    phrase: Phrase, ranked: Sequence[Candidate], is_sure: bool, read: Callable[[str], Intent | None]
) -> InOrder | None:
    """`ranked` has the likeliest first. One that `is_sure` keeps what it took from the other half."""
    best, *others = ranked
    if not _acts(best.intent) or (not phrase.addressed and phrase.has(*_UNREAL) and best.intent.goes_along):
        return None
    partners: dict[type, Candidate] = {}
    for other in others:
        is_apart = other.used[0].clause != best.used[0].clause and type(other.intent) is not type(best.intent)
        if is_apart and _acts(other.intent) and (best.intent.goes_along or other.intent.goes_along):
            partners.setdefault(type(other.intent), other)
    for other in list(partners.values())[:_MOST_TRIES]:
        first, second = sorted((best, other), key=lambda each: each.used[0].at)
        if joint := _joint(phrase, first.used[0], second.used[0]):
            texts = _half(phrase, first, 0, joint.start), _half(phrase, second, joint.end, len(phrase.text))
            own, theirs = texts if first is best else texts[::-1]
            partner = read(theirs)
            if partner and type(partner) is type(other.intent) and _acts(partner):
                main = best.intent if is_sure and not best.intent.goes_along else read(own)
                if main and type(main) is type(best.intent) and (main.goes_along or partner.goes_along):
                    intents = (main, partner) if first is best else (partner, main)
                    return InOrder(
                        intents, intents.index(partner if main.goes_along and not partner.goes_along else main)
                    )
    return None


def _acts(intent: Intent) -> bool:
    return not (intent.only_looks or isinstance(intent, Unclear | InOrder))


def _joint(phrase: Phrase, first: Token, second: Token) -> Token | None:
    joints = [each for each in phrase.between(first, second) if each.type in _JOINTS]
    return min(joints, key=lambda each: (_JOINTS.index(each.type), -each.at), default=None)


def _half(phrase: Phrase, candidate: Candidate, start: int, end: int) -> str:
    """The second half of "Ilde recupera 3 PD e si sveglia" is about her too."""
    subject, text = candidate.subject, phrase.text[start:end].strip()
    is_borrowed = subject and subject.role == "named" and subject.chunk and subject.chunk.end <= start
    names_another = any(start <= each.start < end for each in phrase.of("CHARACTER"))
    return f"{subject.who} {text}" if subject and is_borrowed and not names_another else text
