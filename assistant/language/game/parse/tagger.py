"""Gives each token of a game phrase its tag, in one pass."""

from collections.abc import Sequence

from assistant.language.game.parse.lexicons import Tag, Vocabulary
from assistant.language.numbers import unit_of
from assistant.language.scanner import Token

_LEVELS = range(5, 26)
_DIE_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_SPOKEN_DICE = 10
_REACH = 8
_BEFORE_A_NAME = {"ROLL", "UNDER", "OF", "AGAINST"}
_APOSTROPHES = ("'", "’")


def tag(tokens: Sequence[Token], text: str, words: Vocabulary) -> list[Token]:
    """Fillers are left out, and an article survives as the next token's `lead`."""
    tagged: list[Token] = []
    lead = ""
    at = 0
    while at < len(tokens):
        first = tokens[at]
        meaning, end = words.tags.longest(tokens, at)
        if end == at + 1 and first.type == "WORD" and (first.word in words.two_faced or len(first.word) == 1):
            meaning = _Place(tokens, at, tagged, lead, text, words).tag() or meaning
        kind, value = meaning or (first.type, first.value)
        at = end
        if (
            kind == "NUMBER"
            and meaning
            and value < 1
            and not (end < len(tokens) and unit_of(tokens[end].word, words.lang))
        ):
            kind = "WORD"  # "mezzo addormentato"
        if kind == "UNIT" and value[0] == "length" and len(tagged) > 1 and tagged[-2].value == "move":
            kind = "WORD"  # "Movimento 7 km al giorno?"
        if kind == "ARTICLE":
            lead = value
        elif kind == "FILLER":
            lead = "a" if lead == "a" else ""  # "un bel tiro", but "per quello comunque tiro"
        else:
            if kind == "UNIT" and lead == "a" and value[0] != "story":
                tagged.append(Token("NUMBER", "", first.start, first.start, 1))
            tagged.append(Token(kind, first.word, first.start, tokens[end - 1].end, value, lead))
            lead = ""
    return tagged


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
        if word in words.verbs_that_are_skills and self._names_a_skill():
            return "SKILL", words.verbs_that_are_skills[word]
        return self._lone_letter() if len(word) == 1 else None

    def _names_a_skill(self) -> bool:
        """ "tiro Lancia", "Lancia 13", "con Lancia"."""
        capitalised = self.spelling.istitle() and self.previous.type not in ("", "STOP", "QUOTE", "COLON")
        takes_dice = self.next.type == "DICE" or (self.next.type == "NUMBER" and not self._level_follows())
        return capitalised or self._level_follows() or (self.previous.type in _BEFORE_A_NAME and not takes_dice)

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
        counted = self.lead == "a" or (self.previous.type == "NUMBER" and self.previous.value <= _MOST_SPOKEN_DICE)
        bare = self.previous.type == "ROLL" and not self._tag_of(self.token)
        return len(self.token.word) == 1 or ((counted or bare) and self.next.value in _DIE_SIDES)

    def _names_an_attribute(self) -> bool:
        """IN, DE, SA, Per and Will are also everyday words."""
        previous, titled = self.previous.type, self.spelling.istitle()
        if self.spelling.isupper() and not self.text.isupper():
            return True
        if self.next.type == "NUMBER":
            belongs_elsewhere = previous in ("NUMBER", "DICE", "SKILL", "STAT", "UNIT") or (
                previous == "WORD" and bool(self._tag_of(self.token))
            )
            return self._level_follows() and (titled or not belongs_elsewhere)
        if self.next.type not in ("WORD", "DICE"):
            return previous in _BEFORE_A_NAME or (not previous and self.next.type in ("SIGN", "COLON"))
        if self._tag_of(self.token):
            return titled and previous in _BEFORE_A_NAME
        numbered = previous != "WORD" and any(
            token.type == "NUMBER" for token in self.tokens[self.at : self.at + _REACH]
        )
        opens_a_request = numbered and self._tag_of(self.next) in ("ROLL", "LINK", "OF", "AT")
        return titled or previous in _BEFORE_A_NAME or opens_a_request

    def _level_follows(self) -> bool:
        if self.next.type != "NUMBER" or self.next.value not in _LEVELS:
            return False
        if self.at + 2 == len(self.tokens):
            return True
        beyond = self.tokens[self.at + 2]
        meaning, _ = self.words.tags.longest(self.tokens, self.at + 2)
        kind = meaning[0] if meaning else beyond.type
        return kind not in ("WORD", "DICE", "UNIT", "TIMES", "DIE", "DIE_OF", "COUNTER")

    def _tag_of(self, token: Token) -> str:
        return str(self.words.tags.meanings.get(token.word, ("", None))[0])
