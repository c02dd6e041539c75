"""The shape that every game reply shares, and its three lengths: the reply, one line, and step by step."""

from collections.abc import Sequence
from functools import singledispatch

from msgspec import Struct

from assistant.model.game_results.rolls import GameResult
from assistant.model.result import Result
from assistant.model.text import NEW_LINE, Span, Text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.fitting import clipped, clipped_name, fits
from assistant.replies.game.checks import roll_log
from assistant.replies.voice import Voice, joined

_SUMMARY_HEADLINE = 150


class Account(Struct, frozen=True):
    """What was understood, the working, what came of it, and any remarks. Empty lines are skipped."""

    icon: str
    headline: Text
    working: Sequence[Text] = ()
    verdict: Text = []
    remarks: Sequence[Text] = ()

    def text(self, name: str = "") -> Text:
        opening = f"{self.icon} {clipped_name(name)} · " if name else f"{self.icon} "
        text = [Span(opening), *self.headline]
        for line in (*self.working, self.verdict, *self.remarks):
            if line:
                text.append(NEW_LINE)
                text += line
        return text


@singledispatch
def account(result: Result, voice: Voice) -> Account:
    raise NotImplementedError(type(result).__name__)


@singledispatch
def summary(result: Result, voice: Voice) -> Text:
    """One line, which does not name whoever rolled."""
    told = account(result, voice)
    return one_line(told.headline, [Span(span.text.replace("\n", " · "), span.style) for span in told.verdict])


@singledispatch
def steps(result: Result, voice: Voice) -> Text:
    """The answer to "why?"."""
    text = account(result, voice).text()
    logged = joined([text, roll_log(list(result.rolls()), voice)]) if isinstance(result, GameResult) else text
    return logged if fits(logged) else text


def one_line(headline: Text, *outcome: Text) -> Text:
    return joined([clipped(headline, _SUMMARY_HEADLINE), *outcome], " · ")


def numbered(lines: Sequence[Text]) -> Text:
    return joined([Span(f"{number}. "), *line] for number, line in enumerate(filter(None, lines), 1))


@explain.register
def _explain(result: GameResult, voice: Voice, speaker: str) -> Explanation:
    return Explanation(account(result, voice).text(result.who or speaker))
