"""The three lengths of a roll's report: the reply, one line, and step by step."""

from collections.abc import Callable, Sequence

from assistant.model.requests import Step
from assistant.model.result import Result
from assistant.model.rolls import DiceResult, GameResult, SeveralResults
from assistant.model.text import Span, Text
from assistant.replies.checks import roll_log
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import REPLY_ROOM, clipped, clipped_name, fits
from assistant.replies.writer import Wording, Writer, joined

_SUMMARY_HEADLINE = 150


def _summary(result: Result, writer: Writer) -> Text:
    told = writer.report(result)
    return one_line(told.headline, [Span(span.text.replace("\n", " · "), span.style) for span in told.verdict])


def _steps(result: Result, writer: Writer) -> Text:
    text = writer.report(result).text()
    logged = joined([text, roll_log(list(result.rolls()), writer)]) if isinstance(result, GameResult) else text
    return logged if fits(logged) else text


def one_line(headline: Text, *outcome: Text) -> Text:
    return joined([clipped(headline, _SUMMARY_HEADLINE), *outcome], " · ")


def numbered(lines: Sequence[Text]) -> Text:
    return joined([Span(f"{number}. "), *line] for number, line in enumerate(filter(None, lines), 1))


def _explain(result: GameResult, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.report(result).text(result.who or speaker))


def _several(result: SeveralResults, writer: Writer, speaker: str) -> Explanation:
    first = result.played[0]

    def name_of(each: GameResult) -> str:
        if each is first:
            return each.who or speaker
        return "" if isinstance(each, DiceResult) and each.who == first.who else each.who

    def in_full(each: GameResult) -> Text:
        return writer.report(each).text(name_of(each))

    def in_brief(each: GameResult) -> Text:
        name = name_of(each)
        return joined([[Span(clipped_name(name))] if name else [], writer.summary(each)], " · ")

    text = _told(result, in_full, "\n\n", writer)
    return Explanation(text if fits(text) else clipped(_told(result, in_brief, "\n", writer), REPLY_ROOM))


def _several_summary(result: SeveralResults, writer: Writer) -> Text:
    return clipped(joined([writer.summary(each) for each in result.played], " | "), REPLY_ROOM)


def _several_steps(result: SeveralResults, writer: Writer) -> Text:
    text = _told(result, lambda each: writer.steps(each), "\n\n", writer)
    return text if fits(text) else _several(result, writer, "").text


def _told(result: SeveralResults, tell: Callable[[GameResult], Text], gap: str, writer: Writer) -> Text:
    pairs = zip(result.steps, result.results, strict=True)
    return joined([_skipped(step, writer) if each is None else tell(each) for step, each in pairs], gap)


def _skipped(step: Step, writer: Writer) -> Text:
    if step.only_if == "success":
        return writer.say("⏭ The next roll needed a success, so I skip it.")
    return writer.say("⏭ The next roll was only for a failure, so I skip it.")


WORDING = Wording(
    replies={GameResult: _explain, SeveralResults: _several},
    summaries={SeveralResults: _several_summary, Result: _summary},
    steps={SeveralResults: _several_steps, Result: _steps},
)
