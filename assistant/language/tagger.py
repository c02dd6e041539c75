"""The one tagger. It finds every entry of the vocabulary and every name of the table in a message."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec.structs import replace

from assistant.language import references
from assistant.language.notation import stretches_of_notation
from assistant.language.numbers import unit_of, with_number_words
from assistant.language.scanner import Token
from assistant.language.skills import keys_of, trait_key
from assistant.language.stems import stems
from assistant.language.table_names import TableNames, table_names
from assistant.language.vocabulary import Meaning, Tag, Vocabulary
from assistant.model.context import Context
from assistant.model.names import is_form_of, kind_of

_LEVELS = range(5, 26)
_DIE_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_SPOKEN_DICE = 10
_REACH = 8
_BEFORE_A_NAME = {"ROLL", "UNDER", "OF", "AGAINST"}
_CURRENCY_SIGN = re.compile("[$€£]")
_APOSTROPHES = ("'", "’")
_INSIDE_A_NAME = frozenset('(),/&*"“”«».')
# A character may be called Grazie or Etto; one called Forza could not be told from the attribute.
_YIELDING = {"WORD", "FILLER", "COUNTER", "STAT", "UNIT", "FACTOR"}
_COUNTED = ("harm", "pool", "harm_type", "owned", "money", "rounds", "attacks", "shots")
_LINKING = {"LINK", "PREP", "MORE"}
_MOODS = {
    "negation",
    "supposing",
    "asking",
    "explaining",
    "another_time",
    "quibble",
    "obliged",
    "permission",
    "odds",
    "everyone",
}

Cues: TypeAlias = dict[str, list[tuple[int, int]]]
"""The character spans of each cue."""


class Tagged:
    """A message's tokens with all that they may mean. Cues and terminals overlap; tags do not."""

    def __init__(self, text: str, tokens: Sequence[Token], words: Vocabulary, context: Context) -> None:
        self.text, self.words, self.context = text, words, context
        names = table_names(context)
        self.tokens = tokens = with_number_words([_mended(token, words, names) for token in tokens], words.lang)
        said = [token.word for token in tokens]
        self.cues: Cues = {}
        self.terminals: dict[int, list[tuple[int, dict[str, Any]]]] = {}
        """By the token that they start at, with the index past their last."""
        self._tags: dict[int, tuple[Tag, int]] = {}
        self._add_words(words.lexicon.everywhere(said, words.unspoken))
        if names:
            self._add_names(names.lexicon.everywhere(said, _INSIDE_A_NAME))
            self._drop_cues_of_names()
            self._add_siblings()
            if context.turn_order_runs and not self.cues.keys().isdisjoint(references.CUES):
                self._add_references()
            self._mark("owned", names.owned)
            self._mark("list_name", names.listed)
        for sign in _CURRENCY_SIGN.finditer(text):
            self.cues.setdefault("money", []).append(sign.span())
        # The "se" of "se non ti dispiace" supposes nothing, and its "non" denies nothing.
        for start, end in self.cues.get("empty", ()):
            for mood in _MOODS & self.cues.keys():
                self.cues[mood] = [span for span in self.cues[mood] if not start <= span[0] < end]
                if not self.cues[mood]:
                    del self.cues[mood]

    def _add_words(self, found: list[tuple[int, int, Meaning, bool]]) -> None:
        for start, end, (tag, cues, terminals), whole in found:
            self._add_hints(start, end, cues, terminals)
            if tag and whole:
                self._tags[start] = (tag, end)

    def _add_hints(self, start: int, end: int, cues: tuple[str, ...], terminals: dict[str, Any]) -> None:
        span = self.tokens[start].start, self.tokens[end - 1].end
        for cue in cues:
            self.cues.setdefault(cue, []).append(span)
        if terminals:
            self.terminals.setdefault(start, []).append((end, terminals))

    def _add_names(self, found: list[tuple[int, int, Meaning, bool]]) -> None:
        for start, end, (tag, cues, terminals), _ in found:
            self._add_hints(start, end, cues, terminals)
            begins = self.tokens[start].start
            # Capitana Ferro has no part in "braccio di ferro".
            is_in_an_idiom = any(first < begins < last for first, last in self.cues.get("of_strength", ()))
            if not tag or is_in_an_idiom or self._counts_what_follows(end):
                continue
            (known, _), known_end = self._tags.get(start, (("", None), 0))
            yields = known in _YIELDING if tag[0] == "CHARACTER" else known in ("COUNTER", "FILLER")
            is_capitalised = start > 0 and self.text[begins].isupper()
            if end > known_end or (end == known_end and (yields or (is_capitalised and known in _LINKING))):
                self._tags[start] = (tag, end)
            # The table's "Back Kick" takes its first word from the idiom "roll back".
            if start < self.tag_at(start - 1)[1] < end:
                self._tags[start - 1] = ((self.words.tag(self.tokens[start - 1].word) or "WORD", None), start)

    def _drop_cues_of_names(self) -> None:
        """A Mira or a Benedetta in the middle of a sentence is only a name."""
        tokens = self.tokens
        for at, ((kind, _), end) in self._tags.items():
            if kind == "CHARACTER" and at and tokens[at - 1].type != "STOP" and self.text[tokens[at].start].isupper():
                span = tokens[at].start, tokens[end - 1].end
                for cue in [cue for cue, spans in self.cues.items() if span in spans and cue != "condition"]:
                    self.cues[cue] = [each for each in self.cues[cue] if each != span]
                    if not self.cues[cue]:
                        del self.cues[cue]

    def _add_siblings(self) -> None:
        """The numbers of "goblin 1 e 2" and of "i banditi 1, 2 e 3"."""
        tokens, kind = self.tokens, ""
        for at in range(3, len(tokens)):
            is_listed = tokens[at - 1].type == "COMMA" or self.tag_at(at - 1)[0][0] == "AND"
            if not (tokens[at].type == tokens[at - 2].type == "NUMBER" and is_listed) or self._counts_something(at + 1):
                continue
            known = self.context.characters
            kinds = (kind_of(key) for key in known if is_form_of(tokens[at - 3].word, kind_of(key).partition(" ")[0]))
            opens = next(kinds, "")
            kind = opens or kind * (self.tag_at(at - 2)[0][0] == "CHARACTER")
            first, second = (known.get(f"{kind} {tokens[each].word}") for each in (at - 2, at))
            if first and second:
                self._name(second, at, at + 1)
                if opens:
                    self._name(first, at - 3, at - 1)

    def _add_references(self) -> None:
        """The words of a description are then a name, and nothing else."""
        taken: set[int] = set()
        for each in list(references.references(self)):
            places, span = range(each.start, each.end), (self.tokens[each.start].start, self.tokens[each.end - 1].end)
            (kind, _), known_end = self.tag_at(each.start)
            if not taken.isdisjoint(places) or (kind == "CHARACTER" and known_end >= each.end):
                continue
            taken.update(places)
            outside = {cue: [s for s in spans if not span[0] <= s[0] < span[1]] for cue, spans in self.cues.items()}
            self.cues = {cue: spans for cue, spans in outside.items() if spans}
            if self.tag_at(each.start - 1)[1] > each.start:
                self._tags[each.start - 1] = (("ARTICLE", "the"), each.start)
            for at in places:
                self._tags.pop(at, None)
                self.terminals.pop(at, None)
            if each.name:
                self._name(each.name, each.start, each.end)
            else:
                self._tags[each.start] = (("WORD", None), each.end)
                self.cues.setdefault("unknown_one", []).append(span)

    def _name(self, name: str, start: int, end: int) -> None:
        self._tags[start] = (("CHARACTER", name), end)
        self.terminals.setdefault(start, []).append((end, {"PERSON": name}))

    def _counts_something(self, at: int) -> bool:
        """ "3 danni al goblin 1 e 2 al goblin 3", "... e 2 danni"."""
        if at == len(self.tokens):
            return False
        start, is_ahead = self.tokens[at].start, self.tag_at(at)[0][0] in ("AT", "PREP", "TIMES", "UNIT")
        is_a_noun = any(start == first for cue in _COUNTED for first, _ in self.cues.get(cue, ()))
        names_another = any(
            kind == "CHARACTER" and at < place <= at + 2 for place, ((kind, _), _) in self._tags.items()
        )
        return is_a_noun or (is_ahead and names_another) or self._is_a_unit(at)

    def _mark(self, cue: str, known: frozenset[str]) -> None:
        if known and (spans := [(each.start, each.end) for each in self.tokens if known & stems(each.word)]):
            self.cues[cue] = spans

    def _counts_what_follows(self, end: int) -> bool:
        """The "due" of "attacco l'orco due volte" is no part of a name."""
        last = self.tokens[end - 1]
        is_spoken = last.type == "NUMBER" and last.word.isalpha() and end < len(self.tokens)
        return is_spoken and (self.tag_at(end)[0][0] == "TIMES" or self._is_a_unit(end))

    def tag_at(self, at: int) -> tuple[Tag, int]:
        return self._tags.get(at, (("", None), at + 1))

    def labels(self) -> set[str]:
        return {tag for (tag, _), _ in self._tags.values()} | {
            "SKILL" for each in self.tokens if each.word in self.words.doubtful_names
        }

    def tags(self) -> list[Token]:
        """The longest entries. Fillers are left out, and an article survives as the next token's `lead`."""
        tokens, text, words = self.tokens, self.text, self.words
        notation = stretches_of_notation(tokens, text)
        tagged: list[Token] = []
        lead, at = "", 0
        while at < len(tokens):
            first, end = notation.get(at) or (tokens[at], at + 1)
            meaning, end = (None, end) if first.type == "DICE" else self._tags.get(at, (None, end))
            kind, value = meaning or (first.type, first.value)
            if end == at + 1 and first.type == "WORD" and kind != "CHARACTER" and _is_two_faced(first.word, words):
                kind, value = _Place(tokens, at, tagged, lead, text, words).tag() or (kind, value)
            at, last = end, first.end if end == at + 1 else max(first.end, tokens[end - 1].end)
            if kind == "NUMBER" and meaning and value < 1 and not (end < len(tokens) and self._is_a_unit(end)):
                kind = "WORD"  # "mezzo addormentato"
            if kind == "UNIT" and value[0] == "length" and len(tagged) > 1 and tagged[-2].value == "move":
                kind = "WORD"  # "Movimento 7 km al giorno?"
            if kind == "SKILL" and "(" in text[first.start : last] and text.startswith(")", last):
                at, last = end + 1, last + 1
            if kind == "ARTICLE":
                lead = value
            elif kind == "FILLER":
                lead = "a" if lead == "a" else ""  # "un bel tiro", but "per quello comunque tiro"
            else:
                if kind == "UNIT" and lead == "a" and value[0] != "story":
                    tagged.append(Token("NUMBER", "", first.start, first.start, 1))
                tagged.append(Token(kind, first.word, first.start, last, value, lead))
                lead = ""
        return tagged

    def _is_a_unit(self, at: int) -> bool:
        return unit_of(self.tokens[at].word, self.words.lang) is not None


def _mended(token: Token, words: Vocabulary, names: TableNames | None) -> Token:
    if token.type != "WORD" or (names and (token.word in names.words or names.owned & stems(token.word))):
        return token
    # "intimidirlo", where a sheet has Intimidire.
    if (
        names
        and token.word.endswith(words.infinitives_with_a_pronoun)
        and (verb := f"{token.word[:-2]}e") in names.words
    ):
        return replace(token, word=verb)
    word = words.mended(token.word)
    if names and word != token.word and any(is_form_of(token.word, each) for each in names.words):
        return token  # The "reivers" of this table are no rivers.
    if names and not words.knows(word):
        # "junipers sheet"
        word = word[:-1] if word[:-1] in names.words and word[-1] in words.possessive else names.speller.corrected(word)
    return token if word == token.word else replace(token, word=word)


@lru_cache(maxsize=16384)
def _is_two_faced(word: str, words: Vocabulary) -> bool:
    listed = word in words.doubtful_names or word in words.spoken_d or words.tag(word) == "ROLL"
    return listed or len(word) == 1 or unit_of(word, words.lang) is not None


class _Place:
    """One of the few words whose tag depends on its spelling or its neighbours."""

    def __init__(
        self, tokens: Sequence[Token], at: int, tagged: list[Token], lead: str, text: str, words: Vocabulary
    ) -> None:
        self.tokens, self.at, self.lead, self.text, self.words = tokens, at, lead, text, words
        self.token = tokens[at]
        self.spelling = text[self.token.start : self.token.end]
        self.previous = tagged[-1] if tagged else Token("", "", 0, 0)
        self.next = tokens[at + 1] if at + 1 < len(tokens) else Token("", "", 0, 0)

    def tag(self) -> Tag | None:
        word, words = self.token.word, self.words
        if word in words.doubtful_names and self._names_an_attribute():
            return "SKILL", words.doubtful_names[word]
        if (self.previous.type == "NUMBER" or self.lead == "a") and (unit := unit_of(word, words.lang)):
            return "UNIT", unit
        if word in words.spoken_d and self._stands_between_count_and_sides():
            return "DIE_OF", None
        if self._tag_of(self.token) == "ROLL" and self.spelling[-1] in words.tense_accents:
            return "WORD", None
        if self._tag_of(self.token) == "ROLL" and trait_key(word) in keys_of("skills") and self._names_a_skill():
            return "SKILL", trait_key(word)
        return self._lone_letter() if len(word) == 1 else None

    def _names_a_skill(self) -> bool:
        """ "tiro Lancia", "Lancia 13", "con Lancia"."""
        capitalised = self.spelling.istitle() and self.previous.type not in ("", "STOP", "QUOTE", "COLON")
        takes_dice = self.next.type == "DICE" or (self.next.type == "NUMBER" and not self._level_follows())
        is_all = len(self.tokens) == 1 or (not self.previous.type and self.next.type == "SIGN")
        return (
            is_all or capitalised or self._level_follows() or (self.previous.type in _BEFORE_A_NAME and not takes_dice)
        )

    def _lone_letter(self) -> Tag | None:
        token, text = self.token, self.text
        if self._tag_of(token) == "AND" and (not self.spelling.isascii() or text.startswith(_APOSTROPHES, token.end)):
            return "LINK", None  # "è", not "e"
        if self._tag_of(token) == "TIMES" and self.next.type == "WORD" and self.previous.end < token.start:
            return "PREP", "for"  # "x favore"
        if self._tag_of(token) == "TIMES" and self.next.type in ("", "STOP") and self.previous.word.isalpha():
            return "FILLER", None  # a kiss
        if text.endswith(_APOSTROPHES, 0, token.start):
            return "FILLER", None  # the "s" of "guard's"
        return None

    def _stands_between_count_and_sides(self) -> bool:
        """ "2 d 6", or as dictated "due di otto" and "un di venti"."""
        if self.next.type != "NUMBER":
            return False
        if self.at > 1 and self.tokens[self.at - 2].word == self.token.word == "d" and self.previous.type != "NUMBER":
            return False  # "d&d 5e"
        counted = self.lead == "a" or (self.previous.type == "NUMBER" and self.previous.value <= _MOST_SPOKEN_DICE)
        bare = self.previous.type == "ROLL" and not self._tag_of(self.token)
        return len(self.token.word) == 1 or ((counted or bare) and self.next.value in _DIE_SIDES)

    def _names_an_attribute(self) -> bool:
        """IN, DE, SA, Per and Will are also everyday words."""
        previous, titled = self.previous.type, self.spelling.istitle()
        if (self.spelling.isupper() and not self.text.isupper()) or (
            self.lead in ("a", "my") and self._is_a_noun_for_a_roll()
        ):
            return True
        if titled and (
            self.lead
            or self._tag_of(self.next) == "OF"
            or (self.next.start == self.token.end and self.next.type == "SIGN")
            or previous == "WORD"
        ):
            return True
        if previous == "CHARACTER" and self._tag_of(self.next) in ("", "AGAINST") and self.next.type != "WORD":
            return True
        # As a verb, "will" has a subject before it and another verb after.
        has_a_subject = previous == "CHARACTER" or "no_noun" in self._cues_of(self.previous)
        ends = self.next.type != "WORD" or self._tag_of(self.next) in ("PREP", "AT", "LINK")
        is_a_noun = (self._is_a_noun_for_a_roll() and not has_a_subject) or (ends and previous in ("PREP", "CHARACTER"))
        if is_a_noun and previous and not self._tag_of(self.token) and self.next.type != "NUMBER":
            return True
        if self.next.type == "NUMBER":
            belongs_elsewhere = previous in ("NUMBER", "DICE", "SKILL", "STAT", "UNIT") or (
                previous == "WORD" and bool(self._tag_of(self.token))
            )
            return self._level_follows() and (titled or not belongs_elsewhere)
        if self.next.type not in ("WORD", "DICE"):
            return previous in _BEFORE_A_NAME or (not previous and self.next.type in ("SIGN", "COLON", ""))
        if not previous and (self._tag_of(self.next) == "SIGN" or self._is_a_noun_for_a_roll()):
            return True
        if self._tag_of(self.token):
            return titled and previous in _BEFORE_A_NAME
        numbered = previous != "WORD" and any(
            token.type == "NUMBER" for token in self.tokens[self.at : self.at + _REACH]
        )
        opens_a_request = numbered and self._tag_of(self.next) in ("ROLL", "LINK", "OF", "AT")
        return titled or previous in _BEFORE_A_NAME or opens_a_request

    def _is_a_noun_for_a_roll(self) -> bool:
        """ "per check", "will save"."""
        return "roll_noun" in self._cues_of(self.next)

    def _cues_of(self, token: Token) -> tuple[str, ...]:
        return self.words.lexicon.meanings.get(token.word, (None, (), {}))[1]

    def _level_follows(self) -> bool:
        if self.next.type != "NUMBER" or self.next.value not in _LEVELS:
            return False
        if self.at + 2 == len(self.tokens):
            return True
        beyond = self.tokens[self.at + 2]
        kind = self._tag_of(beyond) or beyond.type
        return kind not in ("WORD", "DICE", "UNIT", "TIMES", "DIE", "DIE_OF", "COUNTER")

    def _tag_of(self, token: Token) -> str:
        return self.words.tag(token.word)
