"""The features that the scorer weighs: the words around a request, its cues, what it leaves over, and the table."""

from bisect import bisect_right
from itertools import groupby
from typing import TypeAlias

from assistant.language.frames import Candidate, Subject
from assistant.language.phrase import BREAKS, Phrase
from assistant.language.scanner import Token
from assistant.model.context import Context

Features: TypeAlias = list[tuple[str, list[str]]]
"""Each class that a candidate belongs to, with the features that count there."""

_CONTENT = frozenset({"WORD", "SKILL", "NUMBER", "MEASURE", "MODIFIER", "DICE", "CHARACTER", "STAT", "ROLL"})
_BY_TYPE = frozenset({"SKILL", "NUMBER", "MEASURE", "MODIFIER", "DICE", "CHARACTER", "UNSIGNED", "FACTOR", "EDGE"})
_UNREAL = ("supposing", "planning", "another_time", "later", "conditional", "habit", "refusing", "negation")
_COUNTS = (0, 1, 2, 3, 4, 6, 9, 14, 22)
_ENDING = 3
_LONGEST_OUTLINE = 4
_REACH = 14
"""How many chunks of its sentence are read word by word, either side of a request."""


def bucket(count: float) -> int:
    return _COUNTS[max(bisect_right(_COUNTS, count) - 1, 0)]


def left_over(candidate: Candidate, phrase: Phrase) -> list[Token]:
    """What a reading does not account for."""
    used = {chunk.at for chunk in (*candidate.used, candidate.subject and candidate.subject.chunk) if chunk}
    return [chunk for chunk in phrase.chunks if chunk.type in _CONTENT and chunk.at not in used]


class Surroundings:
    """Works each feature list out once, however many candidates share it."""

    def __init__(self, phrase: Phrase, noticed: list[str]) -> None:
        self._phrase = phrase
        self._mode = "addressed" if phrase.addressed else "overheard"
        self._table = [*_table(phrase.context), *noticed]
        self._around: dict[int, list[str]] = {}
        self._cues = [(start, cue) for cue, spans in phrase.cues.items() for start, _ in spans]
        self._units = [_unit(chunk) for chunk in phrase.chunks]

    def of(self, candidate: Candidate) -> Features:
        phrase, anchor, subject = self._phrase, candidate.used[0], candidate.subject
        if anchor.at not in self._around:
            self._around[anchor.at] = [*self._table, *self._shape(anchor), *self._words(anchor)]
        own = [*candidate.traits, *self._left_over(candidate), *self._outline(candidate)]
        own += [f"{self._mode} {trait}" for trait in candidate.traits]
        parts = candidate.label.split(".")
        features = [*self._around[anchor.at], *own, *(_turns(phrase.context) if "turns" in parts else ())]
        classes = [
            f"{self._mode} {'looks' if candidate.intent.only_looks else 'acts'}",
            f"{self._mode} {parts[0]}",
            *(".".join(parts[: n + 1]) for n in range(len(parts))),
        ]
        evidence = [(name, features) for name in classes]
        if subject and (subject.role != "self" or phrase.context.is_in_play):
            about = features + self._subject(subject, anchor)
            evidence += [(f"who {subject.role}", about), (f"who {subject.role} {parts[0]}", about)]
        return evidence

    def _shape(self, anchor: Token) -> list[str]:
        phrase, mode = self._phrase, self._mode
        found = ["always", mode, f"{mode} length {bucket(len(phrase.chunks))}", f"place {bucket(anchor.at)}"]
        found += [f"has {kind}" for kind in {chunk.type for chunk in phrase.chunks}]
        if "?" in phrase.text:
            found.append(f"{mode} {'questioned' if phrase.is_questioned(anchor) else 'question elsewhere'}")
        if sum(quote.at < anchor.at for quote in phrase.of("QUOTE")) % 2:
            found.append("quoted")
        if phrase.text.endswith((".", "!")) and phrase.text[0].isupper():
            found.append("punctuated")
        start, end = phrase.clause_range(anchor)
        sentence = phrase.sentence_of(anchor)
        if unreal := [cue for cue in _UNREAL if sentence.has(cue)]:
            found.append(f"unreal {min(len(unreal), 2)} {phrase.has_between(start, end, *unreal)}")
        for at, cue in self._cues:
            where = "far" if not start <= at < end else "before" if at < anchor.start else "after"
            found += (f"cue {cue}", f"cue {where} {cue}")
        return list(dict.fromkeys(found))

    def _words(self, anchor: Token) -> list[str]:
        phrase, units, at = self._phrase, self._units, anchor.at
        padded = ["^", "^", *units, "$", "$"]
        found = [f"at {padded[at + 2]}", f"-1 {padded[at + 1]}", f"+1 {padded[at + 3]}", f"first {units[0]}"]
        found += [f"-2 {padded[at]} {padded[at + 1]}", f"+2 {padded[at + 3]} {padded[at + 4]}", f"last {units[-1]}"]
        found += [f"-1 is {phrase.before(anchor).type}", f"+1 is {phrase.after(anchor).type}", f"lead {anchor.lead}"]
        stops = [stop.at for stop in phrase.of("STOP")]
        first = max([at - _REACH, *(stop + 1 for stop in stops if stop < at)])
        last = min([at + _REACH, *(stop for stop in stops if stop > at)])
        for chunk in phrase.span(first, last + 1):
            unit = units[chunk.at]
            found += (f"word {unit}", f"pair {padded[chunk.at + 1]} {unit}")
            if chunk.type == "WORD" and len(unit) > _ENDING + 1:
                found.append(f"ending {unit[-_ENDING:]}")  # The tense and mood of verbs that no list could hold.
            if chunk.lead:
                found.append(f"{chunk.lead} {unit}")
            if chunk.clause == anchor.clause:
                found.append(f"{'before' if chunk.at < at else 'after'} {unit}")
        return list(dict.fromkeys(found))

    def _left_over(self, candidate: Candidate) -> list[str]:
        anchor, left = candidate.used[0], left_over(candidate, self._phrase)
        near = [chunk for chunk in left if chunk.clause == anchor.clause]
        earlier = sum(chunk.at < anchor.at for chunk in near)
        found = [f"left {bucket(len(left))}", f"{self._mode} left {bucket(len(left))}"]
        found += [f"left before {bucket(earlier)}", f"left after {bucket(len(near) - earlier)}"]
        return [*found, *{f"left {chunk.type}" for chunk in left}, *{f"left near {chunk.type}" for chunk in near}]

    def _outline(self, candidate: Candidate) -> list[str]:
        """The request's parts in order, and what stands at either end: "EDGE SKILL NUMBER MODIFIER COMMA"."""
        phrase, mode = self._phrase, self._mode
        parts = sorted(candidate.used, key=lambda chunk: chunk.at)
        kinds = " ".join([kind for kind, _ in groupby(chunk.type for chunk in parts)][:_LONGEST_OUTLINE])
        before, after = phrase.before(parts[0]), phrase.after(parts[-1])
        opens = "opens" if before.type in ("EDGE", "STOP") else "resumes" if before.type in BREAKS else "inside"
        closes = "closes" if after.type == "EDGE" or after.type in BREAKS else "runs on"
        return [
            f"{mode} parts {kinds}",
            f"{mode} parts {opens} {kinds}",
            f"{mode} parts {opens} {kinds} {closes}",
            f"{mode} parts {opens} then {after.type}",
            f"{mode} parts {kinds} after {before.type}",
            f"{mode} parts {kinds} after {_unit(before)}",
        ]

    def _subject(self, subject: Subject, anchor: Token) -> list[str]:
        phrase, chunk, speaker = self._phrase, subject.chunk, self._table[0]
        found = [f"{speaker} about {subject.standing}", f"{speaker} {self._mode} about {subject.standing}"]
        found += [f"{speaker} names {phrase.context.standing(other.value)}" for other in phrase.of("CHARACTER")[:3]]
        if chunk:
            before, after = phrase.before(chunk), phrase.after(chunk)
            side = "before" if chunk.at < anchor.at else "after"
            found += [
                f"name {side} {bucket(abs(chunk.at - anchor.at))}",
                f"name in clause {chunk.clause == anchor.clause}",
            ]
            found += [f"name -1 {_unit(before)}", f"name +1 {_unit(after)}", f"name lead {chunk.lead}"]
            found += [
                f"name between {before.type} {after.type}",
                f"name +2 {_unit(after)} {_unit(phrase.after(after))}",
            ]
            found += [f"name +1 ending {after.word[-1:]}", f"name {side} other {len(phrase.of('CHARACTER')) > 1}"]
        return list(dict.fromkeys(found))


def _unit(chunk: Token) -> str:
    if chunk.type == "MEASURE":
        return str(chunk.value[0]).upper()
    return chunk.type if chunk.type in _BY_TYPE or not chunk.word.strip() else chunk.word[:20].split()[0]


def _table(context: Context) -> list[str]:
    """The first says who speaks."""
    if not context.is_in_play:
        return ["stranger"]
    found = ["gm" if context.is_gm else "player" if context.has_sheet else "stranger", f"system {context.system()}"]
    if context.has_roll_in_view or context.anothers_roll or context.is_called:
        found.append(f"talk since the roll {min(context.lines_of_talk, 2)}")
    return [*found, "called"] if context.is_called else found


def _turns(context: Context) -> list[str]:
    """Only the turn order's own requests weigh it: most talk is labelled in fights, and they would deafen the rest."""
    return [f"turns run {context.turn_order_runs}", f"own turn {context.is_acting}"]
