"""Linked chats, joined accounts, and what one chat is shown of another."""

import re

from assistant.model.campaign_results import AccountsJoined, CodeIssued, Linked, Origin, Talk, Unlinked
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, joined
from assistant.rules.limits import CODE_SECONDS

# Relayed talk, a linked chat's heading and the start of a roll, whatever another bridge has put before them.
_OWN_MARKS = re.compile(r"💬.{0,200}»|🔗.{0,200}»|🎲.{0,100}·")


def is_echo(text: str) -> bool:
    """Whether another bridge is bringing back the assistant's own words."""
    return not text.isascii() and _OWN_MARKS.search(text) is not None


@explain.register
def _talk(result: Talk, voice: Voice, speaker: str) -> Explanation:
    # Further lines are indented, so that none can pass for the assistant's or another player's.
    text = "\n  │ ".join(result.text.splitlines())
    return Explanation([Span("💬 "), Span(speaker or "?", "bold"), Span(f" ({result.network.capitalize()}) » {text}")])


@explain.register
def _origin(result: Origin, voice: Voice, speaker: str) -> Explanation:
    origin = voice.say("_{name}, from {place}_", name=speaker or "?", place=result.place)
    return Explanation([Span("🔗 "), *origin, Span(" »")])


@explain.register
def _code(result: CodeIssued, voice: Voice, speaker: str) -> Explanation:
    if result.purpose == "link":
        how = voice.say("🔗 An admin of the other chat has to paste this there:")
        command = voice.word("!link")
    else:
        how = voice.say("🔑 Send me this from your other account. Show it to nobody: whoever uses it becomes you.")
        command = voice.word("!join")
    wait = voice.say("It works once, for {wait}.", wait=voice.unit(CODE_SECONDS / 60, "duration-minute"))
    return Explanation(joined([how, [Span(f"{command} {result.code}", "code")], wait]))


@explain.register
def _linked(result: Linked, voice: Voice, speaker: str) -> Explanation:
    lines = [
        voice.say("🔗 *One table now:* {places}.", places=voice.listing(result.places)),
        voice.say("Sheets, conditions and rolls are shared. `/unlink` leaves."),
    ]
    if result.gm:
        lines.append(voice.say("🎬 The GM is *{name}*.", name=result.gm))
    if result.relay:
        lines.append(voice.say("Ordinary talk is copied between these chats too."))
    for old, new in result.renamed:
        lines.append(voice.say("Two sheets were called {old}: the newcomer is now *{new}*.", old=old, new=new))
    return Explanation(joined(lines))


@explain.register
def _unlinked(result: Unlinked, voice: Voice, speaker: str) -> Explanation:
    return Explanation(
        voice.say("✂️ {place} has left the shared table, with its rolls and a copy of the sheets.", place=result.place)
    )


@explain.register
def _accounts_joined(result: AccountsJoined, voice: Voice, speaker: str) -> Explanation:
    return Explanation(voice.say("🔑 Your accounts are joined: you keep your characters and your role on both."))
