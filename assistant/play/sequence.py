"""Does the requests of one message one after another, as one change."""

from assistant.model.intent import InOrder, Intent, LeftOut
from assistant.model.notices import NotApplied, Silence
from assistant.model.result import Result
from assistant.play.exchange import Exchange, Refusal


def in_order(intent: InOrder, exchange: Exchange) -> Result:
    for earlier in intent.intents[: intent.main]:
        lines = _lines(earlier, exchange)
        exchange.preface, exchange.facts = (*exchange.preface, *lines), {}
    result = exchange.perform(intent.intents[intent.main])
    if result.intent not in ("refused", "clarify"):
        for later in intent.intents[intent.main + 1 :]:
            lines = _lines(later, exchange)
            exchange.also(*lines)
    return result


def _lines(intent: Intent, exchange: Exchange) -> tuple[Result, ...]:
    """Its answer, with whatever it adds to it."""
    extras, exchange.extras = exchange.extras, ()
    try:
        result = exchange.perform(intent)
    except Refusal as refusal:
        result = refusal.result
    lines, exchange.extras = (result, *exchange.extras), extras
    return tuple(each for each in lines if not isinstance(each, Silence))


def left_out(intent: LeftOut, exchange: Exchange) -> Result:
    exchange.note(left_out=intent.parts)
    return NotApplied(intent.parts)
