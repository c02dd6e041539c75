"""Rolls as the table sees them: secret, called, for the party, listed, explained and corrected."""

from functools import cache

from assistant.model.campaign_results import (
    Corrected,
    Entry,
    Explained,
    Listing,
    PartyRolled,
    Recorded,
    Revealed,
    RollCalled,
    SecretKept,
    SecretRolled,
)
from assistant.model.messages import Button
from assistant.model.text import Span, Text
from assistant.replies.campaign.notices import headed
from assistant.replies.explanation import Explanation, explain
from assistant.replies.fitting import clipped_name, fits
from assistant.replies.game import steps, summary
from assistant.replies.game.names import shown_name
from assistant.replies.voice import Voice, joined, signed


@cache
def _roll_buttons(voice: Voice, repeatable: bool) -> Explanation:
    why = Button(voice.word("Why?"), voice.word("/why"))
    return Explanation([], (why, Button(voice.word("Roll again"), voice.word("/again"))) if repeatable else (why,))


@explain.register
def _recorded(result: Recorded, voice: Voice, speaker: str) -> Explanation:
    return _roll_buttons(voice, result.repeatable)


@explain.register
def _secret_rolled(result: SecretRolled, voice: Voice, speaker: str) -> Explanation:
    return Explanation(headed("🔒", speaker, voice.say("Secret roll made: only the GM sees it.")))


@explain.register
def _secret_kept(result: SecretKept, voice: Voice, speaker: str) -> Explanation:
    buttons = _roll_buttons(voice, False).buttons
    if result.revealable:
        line = voice.say(
            "🔒 Secret at {place}. `/reveal {number}` shows it.", place=result.place, number=str(result.number)
        )
        buttons += (Button(voice.word("Reveal"), voice.word("/reveal")),)
    else:
        line = voice.say("🔒 Only you see this: it does not count at {place}.", place=result.place)
    lines = [line]
    if result.fp_lost or result.hp_lost:
        lines.append(voice.say("I took no FP or HP off the sheet, since that would give the roll away."))
    return Explanation(joined(lines), buttons)


@explain.register
def _called(result: RollCalled, voice: Voice, speaker: str) -> Explanation:
    terms = (
        shown_name(result.name, result.key, voice),
        "" if result.level is None else str(result.level),
        signed(result.modifier) if result.modifier else "",
        *map(clipped_name, result.notes),
    )
    what = " ".join(filter(None, terms)) or voice.word("the dice")
    if result.challenge == "quick":
        call = voice.say("⚔️ *{who}*, {name} challenges you to a quick contest.", who=result.who, name=speaker or "?")
    elif result.challenge == "regular":
        call = voice.say("⚔️ *{who}*, {name} challenges you to a regular contest.", who=result.who, name=speaker or "?")
    elif result.target is not None:
        call = voice.say("📣 *{who}*, roll {what} against {target}.", who=result.who, what=what, target=result.target)
    else:
        call = voice.say("📣 *{who}*, roll {what}.", who=result.who, what=what)
    if result.challenge:
        how = voice.say(
            "Say “`I accept`” to roll {what}, or “`I decline`”. You can also reply with another roll.", what=what
        )
        accept = voice.word("Accept")
    else:
        how = voice.say("Say “`I roll`”, or reply with your number.")
        accept = voice.word("Roll")
    buttons = (Button(accept, voice.word("/accept")), Button(voice.word("Pass"), voice.word("/decline")))
    return Explanation(joined([call, how]), buttons)


def _party_lines(result: PartyRolled, voice: Voice) -> list[Text]:
    return [[Span(name, "bold"), Span(": "), *summary(rolled, voice)] for name, rolled in result.rolls]


@explain.register
def _party(result: PartyRolled, voice: Voice, speaker: str) -> Explanation:
    lines = [headed("🎲", speaker, voice.say("Group roll")), *_party_lines(result, voice)]
    if result.left_out:
        lines.append(voice.say("No level on the sheet, so no roll: {names}.", names=voice.listing(result.left_out)))
    return Explanation(joined(lines))


@summary.register
def _party_summary(result: PartyRolled, voice: Voice) -> Text:
    return joined(_party_lines(result, voice), "; ")


@steps.register
def _party_steps(result: PartyRolled, voice: Voice) -> Text:
    text = joined([[Span(name, "bold"), Span("\n"), *steps(rolled, voice)] for name, rolled in result.rolls], "\n\n")
    return text if fits(text) else joined(_party_lines(result, voice))


def _roller(entry: Entry) -> str:
    who = entry.who
    return f"{who} ({entry.name})" if who and entry.name not in ("", who) else who or entry.name


def marks(entry: Entry, voice: Voice) -> list[str]:
    found = [voice.word("given dice")] if entry.given else []
    found += [voice.word("corrected")] if entry.corrected else []
    return found + ([voice.word("was secret")] if entry.revealed else [])


def _heading(entry: Entry, voice: Voice) -> Text:
    noted = [Span(f" [{mark}]", "italic") for mark in marks(entry, voice)]
    return [Span(f"#{entry.number} {_roller(entry)}".rstrip(), "bold"), *noted]


@explain.register
def _listing(result: Listing, voice: Voice, speaker: str) -> Explanation:
    secret = result.secrets_of is not None
    if not result.entries:
        return Explanation(voice.say("🔒 You have no secret rolls.") if secret else voice.say("📜 No rolls yet."))
    if secret:
        title = voice.say("🔒 *Your secret rolls at {place}*", place=result.secrets_of or "?")
        hint = voice.say("`/reveal {number}` shows one to the table.", number=str(result.entries[-1].number))
    else:
        title = voice.say("📜 *Latest rolls*")
        hint = voice.say("`/why {number}` explains one.", number=str(result.entries[-1].number))
    lines = [[*_heading(entry, voice), Span(" · "), *summary(entry.result, voice)] for entry in result.entries]
    while len(lines) > 1 and not fits(joined(lines)):
        del lines[0]
    return Explanation(joined([title, *lines, hint]))


@explain.register
def _explained(result: Explained, voice: Voice, speaker: str) -> Explanation:
    return Explanation(joined([[Span("🔎 "), *_heading(result.entry, voice)], steps(result.entry.result, voice)]))


def _retold(title: Text, entry: Entry, voice: Voice) -> Explanation:
    text = joined([title, explain(entry.result, voice, entry.name).text])
    return Explanation(text, _roll_buttons(voice, False).buttons)


@explain.register
def _revealed(result: Revealed, voice: Voice, speaker: str) -> Explanation:
    return _retold(voice.say("🔓 *A secret roll, revealed*"), result.entry, voice)


@explain.register
def _corrected(result: Corrected, voice: Voice, speaker: str) -> Explanation:
    title = headed("✏️", speaker, voice.say("*Correction*, with the same dice"))
    return _retold(
        joined([title, voice.say("Before: {roll}", roll=summary(result.before, voice))]), result.entry, voice
    )
