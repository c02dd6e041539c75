"""Which frames are worth trying on a message, and the gate that drops most talk before the table is read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from assistant.language.forms import openers
from assistant.language.frames import Frame, addressed_only, in_play
from assistant.language.lexicon import entries, languages, read
from assistant.language.numbers import is_a_number
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.tagger import Tagged
from assistant.language.vocabulary import in_any_language
from assistant.model.context import Context

# What the chunks that triggers name are made of, for the looks at a message that come before it is parsed.
_MADE_OF = {
    "MODIFIER": ("SIGN", "BONUS", "MORE"),
    "MEASURE": ("UNIT", "NUMBER"),
    "DICE": ("DICE", "DIE", "DIE_OF", "PERCENTILE", "SIDED"),
}
_PART_OF = {part: chunk for chunk, parts in _MADE_OF.items() for part in parts}


class Triggers:
    def __init__(self, frames: Sequence[Frame]) -> None:
        self._frames = [(frame, _ways(frame.triggers)) for frame in frames]
        self._places: dict[str, list[tuple[int, frozenset[str]]]] = defaultdict(list)
        for place, (_, ways) in enumerate(self._frames):
            for way in ways:
                self._places[_rarest(way)].append((place, way))
        self._open = {place for place, frame in enumerate(frames) if frame.is_open}
        overheard = [frame for frame in frames if frame.fits is not addressed_only]
        self._in_play = _by_label((frame, frame.triggers) for frame in overheard)
        self._out_of_play = _by_label(
            (frame, frame.gate or frame.triggers) for frame in overheard if frame.fits is not in_play
        )

    def triggered(self, phrase: Phrase) -> list[Frame]:
        if phrase.command:
            return [frame for frame, _ in self._frames if phrase.command in frame.commands]
        labels = {"", *phrase.cues, *[chunk.type for chunk in phrase.chunks]}
        places = {
            place for label in self._places.keys() & labels for place, way in self._places[label] if way <= labels
        }
        if phrase.addressed and phrase.context.is_in_play:
            places |= self._open
        found = [self._frames[place][0] for place in sorted(places)]
        return found if phrase.addressed else [each for each in found if not each.fits or each.fits(phrase.context)]

    def among_tokens(self, tagged: Tagged) -> bool:
        return self._any({*tagged.cues, *tagged.labels(), *(token.type for token in tagged.tokens)}, tagged.context)

    def may_be_for_us(self, tokens: Sequence[Token], context: Context) -> bool:
        """For a table with no names of its own, in any language and with no typos mended."""
        words = [token.word for token in tokens]
        labels = {token.type for token in tokens}
        opening = 0
        for start, end, (found, terminals), _ in in_any_language().everywhere(words, _unspoken()):
            labels |= found
            while opening < start and tokens[opening].type != "WORD":
                opening += 1
            if start <= opening and terminals:
                if "PHRASE" in terminals or not self._openers.isdisjoint(terminals):
                    return True
                if "LEAD_IN" in terminals or "UNSPOKEN" in terminals:
                    opening = max(opening, end)
        if "NUMBER" not in labels and any(map(is_a_number, words)):
            labels.add("NUMBER")
        return self._any(labels, context)

    @cached_property
    def _openers(self) -> set[str]:
        return set(openers()) - {"ADDRESSED_PHRASE"}

    def _any(self, labels: set[str], context: Context) -> bool:
        labels.update([_PART_OF[part] for part in labels & _PART_OF.keys()])
        if "NUMBER" not in labels:
            labels.discard("MODIFIER")
        index = self._in_play if context.is_in_play else self._out_of_play
        for label in (*index.keys() & labels, ""):
            for frame, way in index[label]:
                if way <= labels and (frame.fits is None or frame.fits(context)):
                    return True
        return False


def _ways(triggers: str) -> list[frozenset[str]]:
    return [frozenset(way.split()) for way in triggers.split("|")]


def _rarest(way: frozenset[str]) -> str:
    """A cue, which sorts last, is rarer than a tag."""
    return max(way, default="")


def _by_label(frames: Iterable[tuple[Frame, str]]) -> dict[str, list[tuple[Frame, frozenset[str]]]]:
    index: dict[str, list[tuple[Frame, frozenset[str]]]] = defaultdict(list)
    for frame, triggers in frames:
        for way in _ways(triggers):
            index[_rarest(way)].append((frame, way))
    return index


@cache
def _unspoken() -> frozenset[str]:
    return frozenset(word for lang in languages() for word in entries(read(lang)["words"]["UNSPOKEN"]))
