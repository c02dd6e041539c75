"""Each player's luck, and whether the dice are fair. The text says all that the chart does."""

from assistant.model.character_results import Luck
from assistant.model.messages import File
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, joined, later
from assistant.rules.luck import FEWEST_ROLLS, FEWEST_ROLLS_FOR_LUCK, NOTABLE_LUCK, THREE_D6, FairnessTest, Tally

_BARS = "▁▂▃▄▅▆▇█"
_VERDICTS = {
    "too_few": later(
        "⚖️ *Too few rolls to say* whether the dice are fair: it takes at least {fewest} of the same dice, "
        "and hundreds to see a slight bias."
    ),
    "fair": later(
        "⚖️ *No sign of rigged dice* in {rolls} rolls: fair dice stray at least this far {chance} of the time. "
        "Only thousands of rolls could rule out a slight bias."
    ),
    "unusual": later(
        "⚖️ *Unusual, but no proof* in {rolls} rolls: fair dice stray at least this far {chance} of the time, "
        "so it happens at some tables. See whether it lasts."
    ),
    "suspect": later(
        "⚖️ *Hard to put down to chance*: in {rolls} rolls, fair dice stray this far {chance} of the time. "
        "Tell whoever hosts me."
    ),
}


@explain.register
def _luck(result: Luck, voice: Voice, speaker: str) -> Explanation:
    verdict = _verdict(result.test, voice)
    scope = voice.say("_Secret rolls and dice given by hand do not count._")
    if not result.players:
        return Explanation(joined([voice.say("📊 No rolls to count yet."), verdict, scope]))
    # Pillow takes longer to load than a roll takes to answer.
    from assistant.replies.characters.chart import Panel, draw

    players = [(name or voice.word("Player"), tally) for name, tally in result.players]
    panels = [Panel(name, plain_text(_figures(tally, voice)), tally) for name, tally in players]
    chart = File(voice.word("luck.png"), draw(panels, voice.word("rolled"), voice.word("expected of fair dice")))
    report = joined([voice.say("📊 *Luck at this table*"), *(_player(name, tally, voice) for name, tally in players)])
    parts = [verdict, report] if result.asks_if_rigged else [report, verdict]
    legend = voice.say("_On 3d6 low is lucky._") if any(tally.die == THREE_D6 for _, tally in players) else []
    return Explanation(joined([joined(parts, "\n\n"), joined([legend, scope], " ")]), files=(chart,))


def _player(name: str, tally: Tally, voice: Voice) -> Text:
    results = list(tally.chances)
    most = max(tally.counts.values())
    bars = "".join(_BARS[-(-tally.counts.get(result, 0) * (len(_BARS) - 1) // most)] for result in results)
    summary = joined([[Span(name, "bold")], _figures(tally, voice), _fortune(tally, voice)], " · ")
    return joined([summary, [Span(f"{results[0]} {bars} {results[-1]}", "code")]])


def _figures(tally: Tally, voice: Voice) -> Text:
    dice = "3d6" if tally.die == THREE_D6 else f"d{tally.die}"
    return voice.plural(
        "{count} roll of {dice}, average {mean} (expected {fair})",
        "{count} rolls of {dice}, average {mean} (expected {fair})",
        tally.rolls,
        dice=dice,
        mean=voice.number(tally.mean, 1),
        fair=tally.fair_mean,
    )


def _fortune(tally: Tally, voice: Voice) -> Text:
    if tally.rolls < FEWEST_ROLLS_FOR_LUCK:
        return voice.say("too early to judge")
    if abs(tally.luck) < NOTABLE_LUCK:
        return voice.say("ordinary luck")
    return voice.say("🍀 good luck") if tally.luck > 0 else voice.say("🌧 bad luck")


def _verdict(test: FairnessTest, voice: Voice) -> Text:
    # A tail so thin that it underflows to 0 is still not impossible.
    chance = voice.percent(max(test.p_value or 0, 1e-9))
    return voice.say(_VERDICTS[test.verdict], fewest=FEWEST_ROLLS, rolls=test.rolls, chance=chance)
