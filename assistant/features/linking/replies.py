"""Replies about linked chats, joined accounts and erased data."""

from assistant.features.linking.values import AccountsJoined, CodeIssued, Forgetting, JoinAsked, Linked, Unlinked
from assistant.limits import CODE_SECONDS
from assistant.model.messages import Button
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, headed
from assistant.replies.writer import Wording, Writer, joined


def _code(result: CodeIssued, writer: Writer, speaker: str) -> Explanation:
    if result.purpose == "link":
        how = writer.say("🔗 An admin of the other chat has to paste this there. Show it to nobody else:")
        command = writer.term("!link")
    else:
        how = writer.say("🔑 Send me this from your other account. Show it to nobody.")
        command = writer.term("!join")
    wait = writer.say("It works once, for {wait}.", wait=writer.unit(CODE_SECONDS / 60, "duration-minute"))
    return Explanation(joined([how, [Span(f"{command} {result.code}", "code")], wait]))


def _linked(result: Linked, writer: Writer, speaker: str) -> Explanation:
    lines = [
        writer.say("🔗 *One table now:* {places}.", places=writer.listing(result.places)),
        writer.say("Sheets, conditions and rolls are shared. `/unlink` leaves."),
    ]
    if result.gm:
        lines.append(writer.say("🎬 The GM is *{name}*.", name=result.gm))
    if result.relay:
        lines.append(writer.say("Ordinary talk is copied between these chats too."))
    for old, new in result.renamed:
        lines.append(writer.say("Two sheets were called {old}: the newcomer is now *{new}*.", old=old, new=new))
    return Explanation(joined(lines))


def _unlinked(result: Unlinked, writer: Writer, speaker: str) -> Explanation:
    return Explanation(
        writer.say("✂️ {place} has left the shared table, with its rolls and a copy of the sheets.", place=result.place)
    )


def _join_asked(result: JoinAsked, writer: Writer, speaker: str) -> Explanation:
    names = {"maker": result.maker, "claimant": result.claimant}
    if not result.of_the_maker:
        return Explanation(
            writer.say(
                "🔑 To join {claimant} with {maker}, confirm from that account: I have asked it in private.", **names
            )
        )
    question = writer.say(
        "🔑 Is *{claimant}* you? It would share the characters, roles and secrets of {maker}, for good. "
        "If so, type `/join confirm`.",
        **names,
    )
    yes, no = (
        Button(writer.term("Yes, it is me"), writer.term("/join confirm")),
        Button(writer.term("No"), writer.term("/join no")),
    )
    return Explanation(question, (yes, no))


def _accounts_joined(result: AccountsJoined, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("🔑 Your accounts are joined: you keep your characters and your role on both."))


def _forgetting(result: Forgetting, writer: Writer, speaker: str) -> Explanation:
    if result.done:
        return Explanation(writer.say("🗑️ Done: I have erased your data."))
    warning = writer.say(
        "This erases your name, sheets, rolls and secret rolls at every table, and cannot be undone. "
        "NPCs stay, for the next GM."
    )
    text = joined([headed("🗑️", speaker, warning), writer.say("To go ahead, type `/forgetme confirm`.")])
    erase = Button(writer.term("Erase my data"), writer.term("/forgetme confirm"))
    return Explanation(text, (erase, Button(writer.term("Keep it"), writer.term("/decline"))))


WORDING = Wording(
    replies={
        CodeIssued: _code,
        Linked: _linked,
        Unlinked: _unlinked,
        JoinAsked: _join_asked,
        AccountsJoined: _accounts_joined,
        Forgetting: _forgetting,
    }
)
