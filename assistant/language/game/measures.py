"""Sorts the numbers of a feat into the body's, the skill's and the measures of the task."""

from assistant.language.game.doubt import Doubt
from assistant.language.game.levels import Evidence, counts_things, evidence, whole_number
from assistant.language.game.naming import character_in
from assistant.language.game.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.model.intent import Unclear
from assistant.model.requests import Body

_POOLS = ("fp", "hp")
_LIST_MARKS = ("AND", "COMMA", "SIGN", "SYMBOL")
_REACH = 6


class Measures:
    """Each number can be taken once; `finish` asks about any that no one took."""

    def __init__(self, phrase: Phrase) -> None:
        self.phrase = phrase
        self._free = [chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MEASURE")]

    def stats(self, key: str, dimension: str = "") -> list[float]:
        """Every value of a stat, with those listed after it: "FO 12 e 14"."""
        values = []
        for chunk in [c for c in self._free if self._stat_of(c) == key and self._fits(c, dimension)]:
            while any(chunk is free for free in self._free):
                values.append(self._take(chunk))
                mark = self.phrase.after(chunk)
                chunk = self.phrase.after(mark)
                listed = mark.type in _LIST_MARKS and chunk.type == "NUMBER" and not self._stat_of(chunk)
                if not listed or counts_things(self.phrase, chunk):
                    break
        return values

    def stat(self, key: str, dimension: str = "") -> float | None:
        for chunk in self._free:
            if self._stat_of(chunk) == key and self._fits(chunk, dimension):
                return self._take(chunk)
        return self._stat_said_apart(key, dimension)

    def whole(self, key: str) -> int | None:
        value = self.stat(key, "speed" if key == "move" else "")
        if value is not None and value != int(value):
            raise Doubt(Unclear("fraction", str(value)))
        return None if value is None else int(value)

    def measure(self, dimension: str, *near: str) -> float | None:
        """The first free measure of a dimension; with cues, the one that stands nearest to them."""
        found = [c for c in self._free if c.type == "MEASURE" and c.value[0] == dimension]
        if near:
            spans = [span for cue in near for span in self.phrase.cues.get(cue, ())]
            gaps = [(max(start - c.end, c.start - end), at) for at, c in enumerate(found) for start, end in spans]
            found = [found[min(gaps)[1]]] if gaps else []
        if not found:
            return None
        amount = self._take(found[0])
        # "2 minuti e 30 secondi", "6 feet 4 inches"
        rest = self.phrase.after(found[0], ("AND",))
        if any(rest is c for c in self._free) and rest.type == "MEASURE" and rest.value[0] == dimension:
            unit_differs = self.phrase.quote(rest).split()[-1] != self.phrase.quote(found[0]).split()[-1]
            if rest.value[1] < amount and unit_differs and not rest.label:
                amount += self._take(rest)
        return amount

    def level(self) -> int | None:
        """A level given without the skill's name: "con abilità 12"."""
        for chunk in self._free:
            if chunk.type == "NUMBER" and chunk.label and chunk.label.type == "LEVEL":
                self._take(chunk)
                return whole_number(self.phrase, chunk)
        return None

    def unnamed(self) -> float | None:
        """The one number left without a name, which can only be what the feat still lacks."""
        left = self._unexplained()
        return (
            self._take(left[0]) if len(left) == 1 and left[0].type == "NUMBER" and not self._stat_of(left[0]) else None
        )

    def body(self, skill: str = "") -> Body:
        phrase = self.phrase
        actors = (c for c in phrase.of("CHARACTER") if phrase.before(c).type not in ("PREP", "AGAINST", "AT", "UNDER"))
        thrown = phrase.has("hurling")
        character = character_in(phrase) or (None if thrown else next(actors, None))
        burden = phrase.choice("encumbrance")
        fp, hp = (self.stat(pool, pool) or self.measure(pool) for pool in _POOLS)
        level = self.whole(skill) if skill else None
        return Body(
            who=character.value if character else "",
            st=self.whole("st"),
            dx=self.whole("dx"),
            ht=self.whole("ht"),
            move=self.whole("move"),
            basic_lift=self.stat("basic_lift", "weight"),
            fp=None if fp is None else int(fp),
            hp=None if hp is None else int(hp),
            encumbrance=int(burden) if burden else self.whole("encumbrance"),
            skill=level if level is not None or not skill else self.level(),
            wounded=False,
        )

    def finish(self) -> None:
        for chunk in self._unexplained():
            raise Doubt(Unclear("loose_number", self.phrase.quote_around(chunk)))

    def _unexplained(self) -> list[Token]:
        phrase = self.phrase
        return [
            chunk
            for chunk in self._free
            if chunk.type == "NUMBER"
            and evidence(phrase, chunk) not in (Evidence.STORY, Evidence.SKILLED)
            and chunk.word not in phrase.words.doubtful_numbers - {"sei"}
            and not phrase.marks(chunk, "together")
            and phrase.before(chunk).type != "OF"
        ]

    def _take(self, chunk: Token) -> float:
        self._free = [free for free in self._free if free is not chunk]
        return float(chunk.value[1]) if chunk.type == "MEASURE" else chunk.value

    def _fits(self, chunk: Token, dimension: str) -> bool:
        return chunk.type == "NUMBER" or chunk.value[0] == dimension

    def _stat_of(self, chunk: Token) -> str:
        label = chunk.label
        if label is not None and label.type in ("SKILL", "STAT"):
            return str(label.value)
        previous, following = self.phrase.before(chunk, LINKS), self.phrase.after(chunk, ("OF",))
        if previous.type == "UNIT" and previous.value[0] in _POOLS:
            return str(previous.value[0])
        # "3 m di rincorsa", "5 Move", unless that word has a number of its own.
        if following.type in ("SKILL", "STAT") and self.phrase.after(following, LINKS).label is not following:
            return str(following.value)
        return ""

    def _stat_said_apart(self, key: str, dimension: str) -> float | None:
        """ "il Movimento del mio nano è 5": the first nameless number after the stat's word."""
        for word in self.phrase.chunks:
            if word.value == key and word.type in ("STAT", "SKILL"):
                for chunk in self._free:
                    near = 0 < chunk.at - word.at <= _REACH and self.phrase.before(chunk).type in (
                        *LINKS,
                        "COMMA",
                        "WORD",
                    )
                    if near and not self._stat_of(chunk) and self._fits(chunk, dimension):
                        if word.type == "STAT" or self.phrase.before(chunk).type == "LINK":
                            return self._take(chunk)
        return None
