"""Replies about earlier rolls and luck."""

from assistant.features.history.values import Explained, Listing, Luck, Revealed
from assistant.model.messages import File
from assistant.model.records import Entry
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import fits
from assistant.replies.records import retold
from assistant.replies.writer import Wording, Writer, joined, later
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


def _roller(entry: Entry) -> str:
    who = entry.who
    return f"{who} ({entry.name})" if who and entry.name not in ("", who) else who or entry.name


def marks(entry: Entry, writer: Writer) -> list[str]:
    found = [writer.term("given dice")] if entry.given else []
    found += [writer.term("corrected")] if entry.corrected else []
    return found + ([writer.term("was secret")] if entry.revealed else [])


def _heading(entry: Entry, writer: Writer) -> Text:
    noted = [Span(f" [{mark}]", "italic") for mark in marks(entry, writer)]
    return [Span(f"#{entry.number} {_roller(entry)}".rstrip(), "bold"), *noted]


def _listing(result: Listing, writer: Writer, speaker: str) -> Explanation:
    secret = result.secrets_of is not None
    if not result.entries:
        return Explanation(writer.say("🔒 You have no secret rolls.") if secret else writer.say("📜 No rolls yet."))
    if secret:
        title = writer.say("🔒 *Your secret rolls at {place}*", place=result.secrets_of or "?")
        hint = writer.say("`/reveal {number}` shows one to the table.", number=str(result.entries[-1].number))
    else:
        title = writer.say("📜 *Latest rolls*")
        hint = writer.say("`/why {number}` explains one.", number=str(result.entries[-1].number))
    lines = [[*_heading(entry, writer), Span(" · "), *writer.summary(entry.result)] for entry in result.entries]
    while len(lines) > 1 and not fits(joined(lines)):
        del lines[0]
    return Explanation(joined([title, *lines, hint]))


def _explained(result: Explained, writer: Writer, speaker: str) -> Explanation:
    return Explanation(joined([[Span("🔎 "), *_heading(result.entry, writer)], writer.steps(result.entry.result)]))


def _revealed(result: Revealed, writer: Writer, speaker: str) -> Explanation:
    return retold(writer.say("🔓 *A secret roll, revealed*"), result.entry, writer)


def _luck(result: Luck, writer: Writer, speaker: str) -> Explanation:
    verdict = _verdict(result.test, writer)
    scope = writer.say("_Secret rolls and dice given by hand do not count._")
    if not result.players:
        return Explanation(joined([writer.say("📊 No rolls to count yet."), verdict, scope]))
    # Pillow takes longer to load than a roll takes to answer.
    from assistant.features.history.chart import Panel, draw

    players = [(name or writer.term("Player"), tally) for name, tally in result.players]
    panels = [Panel(name, plain_text(_figures(tally, writer)), tally) for name, tally in players]
    chart = File(writer.term("luck.png"), draw(panels, writer.term("rolled"), writer.term("expected of fair dice")))
    report = joined([writer.say("📊 *Luck at this table*"), *(_player(name, tally, writer) for name, tally in players)])
    parts = [verdict, report] if result.asks_if_rigged else [report, verdict]
    legend = writer.say("_On 3d6 low is lucky._") if any(tally.die == THREE_D6 for _, tally in players) else []
    return Explanation(joined([joined(parts, "\n\n"), joined([legend, scope], " ")]), files=(chart,))


def _player(name: str, tally: Tally, writer: Writer) -> Text:
    results = list(tally.chances)
    most = max(tally.counts.values())
    bars = "".join(_BARS[-(-tally.counts.get(result, 0) * (len(_BARS) - 1) // most)] for result in results)
    summary = joined([[Span(name, "bold")], _figures(tally, writer), _fortune(tally, writer)], " · ")
    return joined([summary, [Span(f"{results[0]} {bars} {results[-1]}", "code")]])


def _figures(tally: Tally, writer: Writer) -> Text:
    dice = "3d6" if tally.die == THREE_D6 else f"d{tally.die}"
    return writer.plural(
        "{count} roll of {dice}, average {mean} (expected {fair})",
        "{count} rolls of {dice}, average {mean} (expected {fair})",
        tally.rolls,
        dice=dice,
        mean=writer.number(tally.mean, 1),
        fair=tally.fair_mean,
    )


def _fortune(tally: Tally, writer: Writer) -> Text:
    if tally.rolls < FEWEST_ROLLS_FOR_LUCK:
        return writer.say("too early to judge")
    if abs(tally.luck) < NOTABLE_LUCK:
        return writer.say("ordinary luck")
    return writer.say("🍀 good luck") if tally.luck > 0 else writer.say("🌧 bad luck")


def _verdict(test: FairnessTest, writer: Writer) -> Text:
    # A tail so thin that it underflows to 0 is still not impossible.
    chance = writer.percent(max(test.p_value or 0, 1e-9))
    return writer.say(_VERDICTS[test.verdict], fewest=FEWEST_ROLLS, rolls=test.rolls, chance=chance)


WORDING = Wording(replies={Listing: _listing, Explained: _explained, Revealed: _revealed, Luck: _luck})
