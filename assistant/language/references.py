"""Which fighter a description means: "quello ferito", "l'altro", "the one that hit Wren", "la chierica"."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from assistant.language.lexicon import Lexicon, entries, languages, read
from assistant.language.scanner import scan
from assistant.language.stems import listed
from assistant.model.context import Context
from assistant.model.names import fold, kind_of
from assistant.model.sheet import Sheet
from assistant.rules.footing import FALLEN

if TYPE_CHECKING:
    from assistant.language.tagger import Tagged

CUES = ("described", "calling")
ORDINALS = {"first": "1", "second": "2", "third": "3"}
_STAND_ALONE = ("other", "last", "boss", *ORDINALS)
_NOUNS = ("SKILL", "UNIT", "COUNTER", "STAT", "TIMES", "DIE", "ROLL")
_DEEDS = ("attack", "blow", "skips", "status", "defense", "leaves", "maneuver")
_LONGEST_INTRODUCTION = 200


class Reference(Struct, frozen=True):
    """By the indexes of its tokens. It has no `name` if it fits nobody, or several."""

    name: str
    start: int
    end: int


def callings_in(text: str) -> tuple[str, ...]:
    """What a character is said to be, where it is introduced: "Brando, guerriero nano"."""
    tokens, known = scan(text[:_LONGEST_INTRODUCTION]), _callings()
    return tuple(dict.fromkeys(filter(None, (known.longest(tokens, at)[0] for at in range(len(tokens))))))


@cache
def _callings() -> Lexicon[str]:
    lists = (each for lang in languages() for each in read(lang)["cues"]["calling"].items())
    return Lexicon({entry: key for key, listing in lists for entry in entries(listing)})


def references(tagged: "Tagged") -> Iterator[Reference]:
    context = tagged.context
    sheets = filter(None, map(context.sheet_of, context.fight.fighters))
    standing = [each for each in sheets if not each.is_(*FALLEN)]
    foes = [each for each in standing if context.standing(each.name) == "npc"]
    for key, start, end in _marked(tagged, "described"):
        if found := _with_its_noun(tagged, key, start, end, foes):
            yield found
    for key, start, end in _marked(tagged, "calling"):
        if _is_definite(tagged, start) and tagged.tag_at(start)[0][0] != "CHARACTER":
            fitting = [each for each in standing if key in (*each.callings, *callings_in(each.name))]
            if not any(tagged.tokens[start].word in kind_of(fold(each.name)).split() for each in foes):
                yield Reference(_only(fitting), start, end)


def _marked(tagged: "Tagged", family: str) -> list[tuple[str, int, int]]:
    """The longest first."""
    starts = {token.start: at for at, token in enumerate(tagged.tokens)}
    ends = {token.end: at + 1 for at, token in enumerate(tagged.tokens)}
    found = [
        (cue.partition(":")[2], starts[first], ends[last])
        for cue, spans in tagged.cues.items()
        if cue.startswith(f"{family}:")
        for first, last in spans
    ]
    return sorted(found, key=lambda each: (each[1] - each[2], each[1]))


def _with_its_noun(tagged: "Tagged", key: str, start: int, end: int, foes: Sequence[Sheet]) -> Reference | None:
    words, (tag, beyond) = [token.word for token in tagged.tokens], tagged.tag_at(end)
    victim = tag[1] if key == "attacker" and tag[0] == "CHARACTER" else ""
    end = beyond if victim else end
    for at in (start - 1, end):
        noun = words[at] if 0 <= at < len(words) else ""
        alike = [each for each in foes if noun in kind_of(fold(each.name)).split()]
        is_numbered = at == end and tagged.tag_at(at)[1] > at + 1
        if (alike or noun in listed("ONE")) and not is_numbered and (at == end or key not in ORDINALS):
            fitting = _fitting(key, alike or foes, victim, tagged.context)
            return Reference(_only(fitting), min(start, at), max(end, at + 1))
    if key in _STAND_ALONE and _is_definite(tagged, start) and _ends_there(tagged, start, end):
        name = _only(_fitting(key, foes, "", tagged.context))
        return Reference(name, start, end) if name else None
    return None


def _fitting(key: str, foes: Sequence[Sheet], victim: str, context: Context) -> Sequence[Sheet]:
    own, fight = context.sheet_of(), context.fight
    match key:
        case "wounded":
            return [each for each in foes if each.hp_lost]
        case "unhurt":
            return [each for each in foes if not each.hp_lost]
        case "prone" | "stunned":
            return [each for each in foes if each.is_(key)]
        case "upright":
            return [each for each in foes if not each.is_("prone")]
        case "boss":
            return [each for each in foes if not kind_of(fold(each.name))]
        case "attacker":
            struck = context.sheet_of(victim)
            return [each for each in foes if struck and context.target_of(each.name) == struck.name]
        case "target":
            return [each for each in foes if own and context.target_of(own.name) == each.name]
        case "other" if own is None or context.is_gm:
            return [each for each in foes if each.name == (fight.up_next or fight.acting)] or foes
        case "other" if foes[1:] and own:
            return [each for each in foes if context.target_of(own.name) != each.name]
        case "first" | "second" | "third":
            return [each for each in foes if each.name.endswith(f" {ORDINALS[key]}")]
    return foes


def _only(fitting: Sequence[Sheet]) -> str:
    return fitting[0].name if len(fitting) == 1 else ""


def _is_definite(tagged: "Tagged", start: int) -> bool:
    return start > 0 and tagged.tokens[start - 1].word in listed("DEFINITE")


def _ends_there(tagged: "Tagged", start: int, end: int) -> bool:
    """Unlike "al secondo piano". A GM's sentence that opens with it goes on with a verb, which no list could hold."""
    tokens = tagged.tokens
    if end == len(tokens) or tokens[end].type not in ("WORD", "NUMBER"):
        return True
    following, tag = tokens[end], tagged.tag_at(end)[0][0]
    if tag in (*_NOUNS, "CHARACTER", "OF") or any(
        first == tokens[start].start for first, _ in _spans(tagged, "nth_attack")
    ):
        return False
    is_a_deed = any(first == following.start for first, _ in _spans(tagged, *_DEEDS))
    opens = tagged.context.is_gm and (start == 1 or tokens[start - 2].type in ("STOP", "COMMA"))
    return opens or is_a_deed or following.word in tagged.words.common or tag not in ("", "WORD")


def _spans(tagged: "Tagged", *cues: str) -> list[tuple[int, int]]:
    return [span for cue in cues for span in tagged.cues.get(cue, ())]
