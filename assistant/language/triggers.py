"""Which frames are worth trying on a message, and the gate that drops most talk before the table is read."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from assistant.language.forms import openers
from assistant.language.frames import Frame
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


class Triggers:
    def __init__(self, frames: Sequence[Frame]) -> None:
        self._frames = [(frame, [frozenset(way.split()) for way in frame.triggers.split("|")]) for frame in frames]
        self._by_label: dict[str, list[tuple[Frame, frozenset[str]]]] = defaultdict(list)
        for frame, ways in self._frames:
            for way in ways:
                self._by_label[min(way, default="")].append((frame, way))

    def triggered(self, phrase: Phrase) -> list[Frame]:
        if phrase.command:
            return [frame for frame, _ in self._frames if phrase.command in frame.commands]
        labels = {*phrase.cues, *(chunk.type for chunk in phrase.chunks)}
        opens = phrase.addressed and phrase.context.is_in_play
        found = [
            frame for frame, ways in self._frames if (opens and frame.is_open) or any(map(labels.issuperset, ways))
        ]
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
        labels |= {chunk for chunk, parts in _MADE_OF.items() if not labels.isdisjoint(parts)}
        return any(
            way <= labels and (frame.fits is None or frame.fits(context))
            for label in (*self._by_label.keys() & labels, "")
            for frame, way in self._by_label[label]
        )


@cache
def _unspoken() -> frozenset[str]:
    return frozenset(word for lang in languages() for word in entries(read(lang)["words"]["UNSPOKEN"]))
