"""Replies to several requests in one message."""

from collections.abc import Callable

from assistant.model.game_results.rolls import DiceResult, GameResult, SeveralResults
from assistant.model.requests import Step
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.fitting import REPLY_ROOM, clipped, clipped_name, fits
from assistant.replies.game.account import account, steps, summary
from assistant.replies.voice import Voice, joined


@explain.register
def _several(result: SeveralResults, voice: Voice, speaker: str) -> Explanation:
    first = result.played[0]

    def name_of(each: GameResult) -> str:
        if each is first:
            return each.who or speaker
        return "" if isinstance(each, DiceResult) and each.who == first.who else each.who

    def in_full(each: GameResult) -> Text:
        return account(each, voice).text(name_of(each))

    def in_brief(each: GameResult) -> Text:
        name = name_of(each)
        return joined([[Span(clipped_name(name))] if name else [], summary(each, voice)], " · ")

    text = _told(result, in_full, "\n\n", voice)
    return Explanation(text if fits(text) else clipped(_told(result, in_brief, "\n", voice), REPLY_ROOM))


@summary.register
def _several_summary(result: SeveralResults, voice: Voice) -> Text:
    return clipped(joined([summary(each, voice) for each in result.played], " | "), REPLY_ROOM)


@steps.register
def _several_steps(result: SeveralResults, voice: Voice) -> Text:
    text = _told(result, lambda each: steps(each, voice), "\n\n", voice)
    return text if fits(text) else _several(result, voice, "").text


def _told(result: SeveralResults, tell: Callable[[GameResult], Text], gap: str, voice: Voice) -> Text:
    pairs = zip(result.steps, result.results, strict=True)
    return joined([_skipped(step, voice) if each is None else tell(each) for step, each in pairs], gap)


def _skipped(step: Step, voice: Voice) -> Text:
    if step.only_if == "success":
        return voice.say("⏭ The next roll needed a success, so I skip it.")
    return voice.say("⏭ The next roll was only for a failure, so I skip it.")
