"""Why something is not allowed, or needs to be said more exactly."""

from assistant.model.campaign_results import Denial, Denied, Puzzle, Puzzled
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, later
from assistant.rules.limits import CODE_SECONDS, PARTY_MEMBERS

_DENIALS: dict[Denial, str] = {
    "not_gm": later("Only the GM or a chat admin can do that."),
    "no_gm": later("That takes a GM, and this table has none. Whoever runs the game can say `I am the GM`."),
    "not_owner": later("That is another player's: only they, the GM or a chat admin can change it."),
    "not_admin": later("Only an admin of this chat can link it."),
    "anonymous": later("I cannot tell who is writing. Send it again from your own account."),
    "gm_taken": later("The GM is {name}, who can hand the role on with `/gm NAME`. So can a chat admin."),
    "private_only": later("That is for a private chat with me: it picks which of your tables that chat acts on."),
    "linked_private_chat": later("This chat is linked to a table, and acts on that one. `/unlink` sets it free."),
    "not_roller": later("Only whoever rolled, or the GM, can correct a roll."),
    "secret": later("That roll is secret."),
    "no_roll": later("I cannot find that roll. Reply to its message, or see `/history`."),
    "no_secret": later("I cannot find that secret roll among yours. `/secrets` lists them."),
    "already_public": later("That roll is no secret."),
    "private_roll": later("Only a roll made as the GM can be revealed. Roll again in the group."),
    "not_correctable": later("I can correct success rolls, d20 checks and a dice roll's modifier, one roll at a time."),
    "challenge_again": later("A challenge takes two: issue it again."),
    "no_party": later("Nobody here has a sheet yet. Each player can write one: `sheet Mirtilla: ST 11, DX 13, IQ 12`."),
    "party_too_large": later("I can roll for up to {party} characters at once."),
    "not_for_you": later("That is for someone else to answer."),
    "challenges_self": later("You cannot challenge yourself."),
    "bad_code": later("That code is wrong, used or expired. A code works once, for {wait}: ask for a new one."),
    "too_many_guesses": later("Too many wrong codes. Try again in {wait}."),
    "already_linked": later("This chat is already at that table. Paste the code in the other chat."),
    "not_linked": later("This chat is not linked to any other."),
    "already_joined": later("That code was for your other account, and is now spent. `/join` gives you a new one."),
}
_PUZZLES: dict[Puzzle, str] = {
    "nothing_open": later("I am not waiting for an answer from you. Say the whole roll, such as `roll Stealth 12`."),
    "needs_number": later("I need a whole number, such as `12`."),
    "who": later("To whom? Give the player's name, such as `/gm Ada`."),
    "unknown_player": later("I know no player or character called *{name}*. A player has to speak to me here once."),
    "namesakes": later("More than one here is called *{name}*. Use the full name, or the character's."),
    "unknown_table": later("I cannot tell which table *{name}* is. Use its number."),
}


@explain.register
def _denied(result: Denied, voice: Voice, speaker: str) -> Explanation:
    wait = voice.unit(CODE_SECONDS / 60, "duration-minute") if result.cause in ("bad_code", "too_many_guesses") else ""
    sentence = voice.say(_DENIALS[result.cause], name=result.name, party=PARTY_MEMBERS, wait=wait)
    return Explanation([Span("⛔ "), *sentence])


@explain.register
def _puzzled(result: Puzzled, voice: Voice, speaker: str) -> Explanation:
    return Explanation([Span("❓ "), *voice.say(_PUZZLES[result.cause], name=result.name)])
