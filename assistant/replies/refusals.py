"""Says what is lacking or not allowed, and what to do about it."""

from assistant.limits import CODE_SECONDS, PARTY_MEMBERS
from assistant.model.notices import Declined, Denial, Denied, Lacking, Puzzle, Puzzled
from assistant.model.text import Span
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import clipped_name
from assistant.replies.lists import fitted
from assistant.replies.writer import Wording, Writer, later

_DENIALS: dict[Denial, str] = {
    "not_gm": later("Only the GM, or an admin of the table's own group, can do that."),
    "no_gm": later("That takes a GM, and this table has none. Whoever runs the game can say `I am the GM`."),
    "not_owner": later("Only its owner, the GM or an admin can change that. You can ask one of them."),
    "not_admin": later("Only an admin of this chat can link it."),
    "anonymous": later("I cannot tell who is writing. Send it again from your own account."),
    "gm_taken": later(
        "The GM is {name}, who can hand the role on with `/gm NAME`. So can an admin of the table's own group."
    ),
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
    "two_gms": later(
        "Both tables have a GM, and this one's would give up the role and the NPCs. They must paste the code."
    ),
    "nothing_to_join": later("No account is waiting to be joined with this one. `/join` gives you a code."),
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
_LACKING = {
    "no_sheet": later(
        "You have no sheet yet. `/create` leads you to one, or write it: `sheet Mira: ST 11, DX 13, Stealth 12`"
    ),
    "no_character": later("I know no character called *{name}*. `/sheets` lists them."),
    "needs_name": later("It needs a name with at least one letter or digit."),
    "no_trait": later("*{name}* is not on the sheet."),
    "no_fp": later("To count Fatigue Points I need HT. Add it like this: `sheet {name}: HT 10`"),
    "no_hp": later("The sheet has no Hit Points. Add them like this: `sheet {name}: HP 10`"),
    "no_weapon": later("I find no such weapon on the sheet of *{name}*. Give me the dice, as in `2d+1 damage`."),
    "which_weapon": later("The damage of which weapon? The sheet has {choices}."),
    "which_trait": later("Which one? The sheet has {choices}."),
    "which_attack": later("Attack with what? Name the skill or the weapon, as in `roll Knife`."),
    "no_damage": later("The damage of *{name}* is not written as dice. Give me the dice, as in `2d+1 damage`."),
    "damage_dice": later("How much damage? Give me the dice, as in `2d+1 damage`."),
    "no_offer": later("There is no level waiting to be remembered. To add one: `sheet: Stealth 12`"),
    "no_saved_roll": later("You have no saved roll called *{name}*."),
    "no_condition": later("There is no condition called *{name}*. `/conditions` lists them."),
    "condition_value": later("What is *{name}* worth? Tell me like this: `condition {name} -3`"),
    "no_turns": later("No turn order is running. To start one: `turn order`"),
    "no_fighters": later(
        "Nobody has a Basic Speed. Put DX and HT on the sheets, or write: `turn order: Mira 6, Orc 5`"
    ),
    "not_in_turns": later("*{name}* is not in the turn order."),
    "no_speed": later("What is the Basic Speed of *{name}*? Write it again with the number after the name."),
    "no_player": later("I know no player called *{name}* at this table."),
}
_DECLINED = {
    "still_hidden": later("The players do not know of *{name}* yet. Say that name in the group first."),
    "file_waiting": later("Your last file is still on its way. Ask again once it has arrived."),
    "npc_hidden": later("*{name}* is an NPC: only the GM can read or use that sheet."),
    "npc_contest": later("*{name}* is an NPC: it is for the GM to ask for that contest, or to tell you the number."),
    "roll_stays": later("A roll stays, and the table may ignore it. For your last change before it: `/undo`"),
    "undo_by_name": later("The last change to *{name}* is someone else's. To undo it: `/undo {name}`"),
    "not_yours_to_play": later("That could cost *{name}* points, so only their player or the GM can play it out."),
    "not_yours_to_switch": later("*{name}* is not one of your characters."),
    "name_taken": later("There is already a character called *{name}* at this table."),
    "is_gurps": later("*{name}* has a GURPS sheet, which takes levels such as `Stealth 12`, not d20 bonuses."),
    "is_d20": later("*{name}* has a d20 sheet, which takes bonuses with a sign, such as `Reflex +3`."),
    "no_fatigue": later("*{name}* has a d20 sheet, with no Fatigue Points."),
    "no_fatigue_lost": later("The last change was no loss of Fatigue Points."),
    "no_hit_points_lost": later("The last change was no plain loss of Hit Points."),
    "negative": later("That number cannot be below 0."),
    "nothing_to_undo": later("There is no change to undo. A roll cannot be undone."),
    "not_your_change": later("You have no change to undo. Only the GM can undo someone else's."),
    "already_applied": later("That damage has already been applied."),
    "changed_since": later("Someone else has changed that since, so only the GM can undo it."),
    "not_your_turn": later("Only the GM, or the player whose turn it is, can pass the turn on."),
    "large_level": later("A level can be {limit} at most."),
    "long_name": later("A name can have {limit} characters at most."),
    "long_phrase": later("A saved roll can have {limit} characters at most."),
    "too_many_sheets": later("A table can have {limit} sheets at most. Delete one first."),
    "too_many_entries": later("A sheet can have {limit} entries at most."),
    "too_many_saved_rolls": later("You can save {limit} rolls at most. Forget one first."),
    "too_many_conditions": later("A table can have {limit} conditions at most. Delete one first."),
    "too_many_copies": later("I make from 1 to {limit} copies at once."),
    "too_many_states": later("A character can have {limit} states at most."),
    "not_lent": later("*{name}* is not on loan to anyone."),
    "npc_not_lent": later("*{name}* is an NPC. Only a player's character is lent, and only to a player."),
    "too_many_fighters": later("A turn order can have {limit} places at most."),
}


def _denied(result: Denied, writer: Writer, speaker: str) -> Explanation:
    wait = writer.unit(CODE_SECONDS / 60, "duration-minute") if result.cause in ("bad_code", "too_many_guesses") else ""
    sentence = writer.say(_DENIALS[result.cause], name=result.name, party=PARTY_MEMBERS, wait=wait)
    return Explanation([Span("⛔ "), *sentence])


def _puzzled(result: Puzzled, writer: Writer, speaker: str) -> Explanation:
    return Explanation([Span("❓ "), *writer.say(_PUZZLES[result.cause], name=result.name)])


def _lacking(result: Lacking, writer: Writer, speaker: str) -> Explanation:
    choices = fitted([clipped_name(choice) for choice in result.choices], writer)
    return Explanation(writer.say(_LACKING[result.cause], name=clipped_name(result.name), choices=choices))


def _declined(result: Declined, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_DECLINED[result.cause], name=result.name, limit=result.limit))


WORDING = Wording(replies={Denied: _denied, Puzzled: _puzzled, Lacking: _lacking, Declined: _declined})
