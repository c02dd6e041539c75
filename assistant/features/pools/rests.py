"""Reads rests and sleep."""

from collections.abc import Iterator

from assistant.features.pools.values import (
    Recover,
    Rest,
)
from assistant.features.pools.whose import for_each_subject
from assistant.language.frames import (
    Candidate,
)
from assistant.language.phrase import EDGE, Phrase
from assistant.language.slots.levels import counts_things


def rests(phrase: Phrase) -> Iterator[Candidate]:
    times, words = phrase.measures("time"), phrase.marked("rest", "sleep")
    if phrase.command and not times and (minutes := phrase.of("NUMBER")):
        yield from for_each_subject(phrase, Candidate("change.rest", Rest(60.0 * minutes[0].value), minutes))
    elif times and (phrase.addressed or phrase.context.system() != "d20"):
        seconds, last = times[0].value[1], times[0]
        rest = phrase.after(last, ("AND",))
        if rest.type == "NUMBER" and not counts_things(phrase, rest):
            seconds += 60 * rest.value  # "un'ora e 20"
        elif rest in times:
            seconds += rest.value[1]
        yield from for_each_subject(
            phrase,
            Candidate(
                "change.rest", Rest(seconds), [*words, *times, rest][: len(words) + len(times) + (rest is not EDGE)]
            ),
        )
    elif phrase.has("sleep") and not times:
        traits = ["is set apart"] * (phrase.context.is_gm and phrase.has("long_rest") and not phrase.asks)
        yield from for_each_subject(
            phrase, Candidate("change.sleep", Recover("fp", is_sleep=True), phrase.marked("sleep"), traits)
        )
