"""Which frames are worth trying on a message, and the gate that drops most talk before the table is read."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from assistant.language.forms import openers
from assistant.language.frames import Frame, addressed_only, from_someone_playing, from_the_gm, in_play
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
_ONLY_IN_PLAY = (in_play, from_the_gm, from_someone_playing)


class Triggers:
    def __init__(self, frames: Sequence[Frame]) -> None:
        self._frames = [(frame, _ways(frame.triggers)) for frame in frames]
        self._named = frozenset[str]().union(*(way for _, ways in self._frames for way in ways))
        self._set_off = lru_cache(maxsize=2048)(self._set_off_by)
        overheard = [frame for frame in frames if frame.fits is not addressed_only]
        self._overheard = {
            True: [(frame, way) for frame in overheard for way in _ways(frame.triggers)],
            False: [
                (frame, way)
                for frame in overheard
                for way in _ways(frame.gate or frame.triggers)
                if frame.fits not in _ONLY_IN_PLAY
            ],
        }
        self._telling = {
            is_in_play: frozenset({"NUMBER", *_PART_OF}).union(*(way for _, way in ways))
            for is_in_play, ways in self._overheard.items()
        }
        self._needs = lru_cache(maxsize=2048)(self._needs_of)

    def triggered(self, phrase: Phrase) -> list[Frame]:
        if phrase.command:
            return [frame for frame, _ in self._frames if phrase.command in frame.commands]
        labels = self._named.intersection([*phrase.cues, *[chunk.type for chunk in phrase.chunks]])
        found = self._set_off(labels, phrase.addressed and phrase.context.is_in_play)
        return found if phrase.addressed else [each for each in found if not each.fits or each.fits(phrase.context)]

    def _set_off_by(self, labels: frozenset[str], with_open: bool) -> list[Frame]:
        return [
            frame for frame, ways in self._frames if (with_open and frame.is_open) or any(map(labels.issuperset, ways))
        ]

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
        needs = self._needs(self._telling[context.is_in_play].intersection(labels), context.is_in_play)
        return bool(needs) and (None in needs or any(fits(context) for fits in needs if fits))

    def _needs_of(self, said: frozenset[str], is_in_play: bool) -> tuple[Callable[[Context], bool] | None, ...]:
        """What must hold at the table, for each frame that these labels trigger."""
        labels = {*said, *(_PART_OF[part] for part in said & _PART_OF.keys())}
        if "NUMBER" not in labels:
            labels.discard("MODIFIER")
        return tuple(dict.fromkeys(frame.fits for frame, way in self._overheard[is_in_play] if way <= labels))


def _ways(triggers: str) -> list[frozenset[str]]:
    return [frozenset(way.split()) for way in triggers.split("|")]


@cache
def _unspoken() -> frozenset[str]:
    return frozenset(word for lang in languages() for word in entries(read(lang)["words"]["UNSPOKEN"]))
