"""Rolls as the table sees them: secret, called, for the party and corrected."""

from functools import cache

from msgspec.structs import replace

from assistant.model.messages import Button
from assistant.model.records import (
    Corrected,
    Entry,
    PartyRolled,
    Recorded,
    RollCalled,
    SecretKept,
    SecretRolled,
    Undoable,
)
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, headed
from assistant.replies.fitting import clipped_name, fits
from assistant.replies.names import rolled_name
from assistant.replies.notation import written
from assistant.replies.writer import Wording, Writer, joined, signed


@cache
def roll_buttons(writer: Writer, repeatable: bool) -> Explanation:
    why = Button(writer.term("Why?"), writer.term("/why"))
    return Explanation([], (why, Button(writer.term("Roll again"), writer.term("/again"))) if repeatable else (why,))


def _recorded(result: Recorded, writer: Writer, speaker: str) -> Explanation:
    return roll_buttons(writer, result.repeatable)


def _undoable(result: Undoable, writer: Writer, speaker: str) -> Explanation:
    return Explanation([], (Button(writer.term("↩️ Undo"), writer.command("undo")),))


def _secret_rolled(result: SecretRolled, writer: Writer, speaker: str) -> Explanation:
    if result.succeeded is None:
        return Explanation(headed("🔒", speaker, writer.say("Secret roll made: only the GM sees it.")))
    told = writer.say("Secret roll: ✅ *success*.") if result.succeeded else writer.say("Secret roll: ❌ *failure*.")
    return Explanation(headed("🔒", result.who or speaker, told))


def _secret_kept(result: SecretKept, writer: Writer, speaker: str) -> Explanation:
    buttons = roll_buttons(writer, False).buttons
    if result.revealable:
        line = writer.say(
            "🔒 Secret at {place}. `/reveal {number}` shows it.", place=result.place, number=str(result.number)
        )
        buttons += (Button(writer.term("Reveal"), writer.term("/reveal")),)
    else:
        line = writer.say("🔒 Only you see this: it does not count at {place}.", place=result.place)
    lines = [line]
    if result.fp_lost or result.hp_lost:
        lines.append(writer.say("I took no FP or HP off the sheet, since that would give the roll away."))
    return Explanation(joined(lines), buttons)


def called_for(result: RollCalled, writer: Writer) -> str:
    terms = (
        written(result.dice) if result.dice else rolled_name(result.name, result.key, writer),
        "" if result.level is None else str(result.level),
        signed(result.modifier) if result.modifier else "",
        *map(clipped_name, result.notes),
    )
    return " ".join(filter(None, terms)) or writer.term("the dice")


def _called(result: RollCalled, writer: Writer, speaker: str) -> Explanation:
    what = called_for(result, writer)
    if result.challenge == "quick":
        call = writer.say("⚔️ *{who}*, {name} challenges you to a quick contest.", who=result.who, name=speaker or "?")
    elif result.challenge == "regular":
        call = writer.say("⚔️ *{who}*, {name} challenges you to a regular contest.", who=result.who, name=speaker or "?")
    elif result.target is not None:
        bare = called_for(replace(result, notes=()), writer)
        target = " ".join([str(result.target), *map(clipped_name, result.notes)])
        call = writer.say("📣 *{who}*, roll {what} against {target}.", who=result.who, what=bare, target=target)
    else:
        call = writer.say("📣 *{who}*, roll {what}.", who=result.who, what=what)
    if result.challenge:
        how = writer.say(
            "Say “`I accept`” to roll {what}, or “`I decline`”. You can also reply with another roll.", what=what
        )
        accept = writer.term("Accept")
    else:
        how = writer.say("Say “`I roll`” and I roll the dice for you.")
        accept = writer.term("Roll")
    buttons = (Button(accept, writer.term("/accept")), Button(writer.term("Pass"), writer.term("/decline")))
    return Explanation(joined([call, how]), buttons)


def _party_lines(result: PartyRolled, writer: Writer) -> list[Text]:
    return [[Span(name, "bold"), Span(": "), *writer.summary(rolled)] for name, rolled in result.rolls]


def _party(result: PartyRolled, writer: Writer, speaker: str) -> Explanation:
    lines = [headed("🎲", speaker, writer.say("Group roll")), *_party_lines(result, writer)]
    if result.left_out:
        lines.append(
            writer.say(
                "Nothing on the sheet to roll it with, so no roll: {names}.", names=writer.listing(result.left_out)
            )
        )
    return Explanation(joined(lines))


def _party_summary(result: PartyRolled, writer: Writer) -> Text:
    return joined(_party_lines(result, writer), "; ")


def _party_steps(result: PartyRolled, writer: Writer) -> Text:
    text = joined([[Span(name, "bold"), Span("\n"), *writer.steps(rolled)] for name, rolled in result.rolls], "\n\n")
    return text if fits(text) else joined(_party_lines(result, writer))


def retold(title: Text, entry: Entry, writer: Writer) -> Explanation:
    text = joined([title, writer.explain(entry.result, entry.name).text])
    return Explanation(text, roll_buttons(writer, False).buttons)


def _corrected(result: Corrected, writer: Writer, speaker: str) -> Explanation:
    title = headed("✏️", speaker, writer.say("*Correction*, with the same dice"))
    return retold(
        joined([title, writer.say("Before: {roll}", roll=writer.summary(result.before))]), result.entry, writer
    )


WORDING = Wording(
    replies={
        Recorded: _recorded,
        Undoable: _undoable,
        SecretRolled: _secret_rolled,
        SecretKept: _secret_kept,
        RollCalled: _called,
        PartyRolled: _party,
        Corrected: _corrected,
    },
    summaries={PartyRolled: _party_summary},
    steps={PartyRolled: _party_steps},
)
