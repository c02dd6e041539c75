"""Sorts the numbers of a feat into the body's, the skill's and the measures of the task."""

from assistant.language.doubt import Doubt
from assistant.language.phrase import LINKS, Phrase, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import Evidence, counts_things, evidence, whole_number
from assistant.model.intent import Unclear
from assistant.model.requests import Body

_POOLS = ("fp", "hp")
_LIST_MARKS = ("AND", "COMMA", "SIGN", "SYMBOL")
_REACH = 8


class Measures:
    """Each number can be taken once; `finish` asks about any that no one took."""

    def __init__(self, phrase: Phrase) -> None:
        self._phrase = phrase
        self._free = {chunk: self._stat_of(chunk) for chunk in phrase.chunks if chunk.type in ("NUMBER", "MEASURE")}

    def stat(self, key: str, dimension: str = "") -> float | None:
        """The value of a named statistic, which may come with a unit of that dimension."""
        named = (chunk for chunk, stat in self._free.items() if stat == key and _fits(chunk, dimension))
        chunk = next(named, None) or self._said_apart(key, dimension)
        return self._take(chunk) if chunk else None

    def stats(self, key: str, dimension: str = "") -> list[float]:
        """Every value of a statistic, with those listed after it: "FO 12 e 14"."""
        values = []
        for chunk in [chunk for chunk, stat in self._free.items() if stat == key and _fits(chunk, dimension)]:
            values.append(self._take(chunk))
            while (mark := self._phrase.after(chunk)).type in _LIST_MARKS:
                chunk = self._phrase.after(mark)
                if chunk.type != "NUMBER" or self._free.get(chunk) != "" or counts_things(self._phrase, chunk):
                    break
                values.append(self._take(chunk))
        return values or [value for value in [self.stat(key, dimension)] if value is not None]

    def whole(self, key: str, dimension: str = "") -> int | None:
        value = self.stat(key, dimension)
        if value is not None and value != int(value):
            raise Doubt(Unclear("fraction", f"{value:g}"))
        return None if value is None else int(value)

    def measure(self, dimension: str, beside: str = "") -> float | None:
        """The first free measure of a dimension, or the one that stands right beside a cue."""
        phrase = self._phrase
        found = [chunk for chunk in phrase.measures(dimension) if chunk in self._free]
        if beside:
            found = [chunk for chunk in found if any(phrase.marks(word, beside) for word in self._neighbours(chunk))]
        if not found:
            return None
        amount = self._take(found[0])
        # "2 minuti e 30 secondi", "6 feet 4 inches"
        rest = phrase.after(found[0], ("AND",))
        if rest in found and not rest.label and rest.value[1] < amount and self._unit(rest) != self._unit(found[0]):
            amount += self._take(rest)
        return amount

    def unnamed(self) -> float | None:
        """The one number left without a name, which can only be what the feat still lacks."""
        left = self._unexplained()
        return self._take(left[0]) if len(left) == 1 and not self._free[left[0]] else None

    def body(self, skill: str = "") -> Body:
        fp, hp = (self.stat(pool, pool) or self.measure(pool) for pool in _POOLS)
        burden = self._phrase.choice("encumbrance")
        return Body(
            skill=(self.whole(skill) or self._bare_level()) if skill else None,
            st=self.whole("st"),
            dx=self.whole("dx"),
            ht=self.whole("ht"),
            move=self.whole("move", "speed"),
            basic_lift=self.stat("basic_lift", "weight"),
            fp=None if fp is None else int(fp),
            hp=None if hp is None else int(hp),
            encumbrance=int(burden) if burden else self.whole("encumbrance"),
        )

    def finish(self) -> None:
        for chunk in self._unexplained():
            raise Doubt(Unclear("loose_number", self._phrase.quote_around(chunk)))

    def _bare_level(self) -> int | None:
        """A level given without the skill's name: "con abilità 12"."""
        for chunk in self._free:
            if chunk.type == "NUMBER" and label_of(chunk) == "LEVEL":
                self._take(chunk)
                return whole_number(self._phrase, chunk)
        return None

    def _unexplained(self) -> list[Token]:
        phrase = self._phrase
        return [
            number
            for number in phrase.of("NUMBER")
            if number in self._free and evidence(phrase, number) not in (Evidence.STORY, Evidence.SKILLED)
            if not phrase.marks(number, "together") and phrase.before(number).type != "OF"
        ]

    def _take(self, chunk: Token) -> float:
        del self._free[chunk]
        return float(chunk.value[1] if chunk.type == "MEASURE" else chunk.value)

    def _unit(self, measure: Token) -> str:
        return self._phrase.quote(measure).lstrip("0123456789., ")

    def _neighbours(self, chunk: Token) -> tuple[Token, Token]:
        """ "una rincorsa lunga 3 m", "corro per 3 m", "a 3 m running start"."""
        between = LINKS | {"PREP", "COMMA"}
        previous = self._phrase.before(chunk, between)
        lengthy = self._phrase.marks(previous, "long")
        return self._phrase.before(previous) if lengthy else previous, self._phrase.after(chunk, LINKS)

    def _stat_of(self, chunk: Token) -> str:
        phrase = self._phrase
        if chunk.label and chunk.label.type in ("SKILL", "STAT"):
            return str(chunk.label.value)
        previous, following = phrase.before(chunk, LINKS), phrase.after(chunk, ("OF",))
        if previous.type == "UNIT" and previous.value[0] in _POOLS:
            return str(previous.value[0])
        # "3 m di rincorsa", "5 Move", unless that word has a number of its own.
        if following.type in ("SKILL", "STAT") and phrase.after(following, LINKS).label is not following:
            return str(following.value)
        return ""

    def _said_apart(self, key: str, dimension: str) -> Token | None:
        """ "il Movimento del mio nano è 5": the first nameless number that is said to be the statistic."""
        phrase = self._phrase
        for word in (*phrase.of("STAT"), *phrase.of("SKILL")):
            for chunk in phrase.span(word.at + 1, word.at + 1 + _REACH) if word.value == key else ():
                linked = phrase.before(chunk).type == "LINK" or phrase.marks(phrase.before(chunk), "reads")
                in_its_unit = key == "basic_lift" and chunk.clause == word.clause
                bare = word.type == "STAT" and chunk.type == "NUMBER" and not counts_things(phrase, chunk)
                if self._free.get(chunk) == "" and _fits(chunk, dimension) and (linked or bare or in_its_unit):
                    return chunk
        return None


def _fits(chunk: Token, dimension: str) -> bool:
    return chunk.type == "NUMBER" or chunk.value[0] == dimension
