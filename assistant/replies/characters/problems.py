"""Says what is lacking or not allowed, and what to do about it."""

from assistant.model.character_results import Declined, Lacking, SheetRejected
from assistant.replies.characters.lists import fitted
from assistant.replies.explanation import Explanation, explain
from assistant.replies.fitting import clipped_name
from assistant.replies.voice import Voice, joined, later
from assistant.rules.limits import FILE_BYTES, SHEET_ENTRIES

_LACKING = {
    "no_sheet": later("You have no sheet yet. Write one like this: `sheet Mira: ST 11, DX 13, Stealth 12`"),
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
    "npc_hidden": later("*{name}* is an NPC: only the GM can read or use that sheet."),
    "npc_contest": later("*{name}* is an NPC: it is for the GM to ask for that contest, or to tell you the number."),
    "undo_by_name": later("The last change to *{name}* is someone else's. To undo it: `/undo {name}`"),
    "not_yours_to_play": later("That could cost *{name}* points, so only their player or the GM can play it out."),
    "not_yours_to_switch": later("*{name}* is not one of your characters."),
    "name_taken": later("There is already a character called *{name}* at this table."),
    "is_gurps": later("*{name}* has a GURPS sheet, which takes levels such as `Stealth 12`, not d20 bonuses."),
    "is_d20": later("*{name}* has a d20 sheet, which takes bonuses with a sign, such as `Reflex +3`."),
    "no_fatigue": later("*{name}* has a d20 sheet, with no Fatigue Points."),
    "negative": later("That number cannot be below 0."),
    "nothing_to_undo": later("There is no change to undo. A roll cannot be undone."),
    "not_your_change": later("You have no change to undo. Only the GM can undo someone else's."),
    "changed_since": later("Someone else has changed that since, so only the GM can undo it."),
    "not_your_turn": later("Only the GM, or the player whose turn it is, can pass the turn on."),
    "large_level": later("A level can be {limit} at most."),
    "long_name": later("A name can have {limit} characters at most."),
    "long_phrase": later("A saved roll can have {limit} characters at most."),
    "too_many_sheets": later("A table can have {limit} sheets at most. Delete one first."),
    "too_many_entries": later("A sheet can have {limit} entries at most."),
    "too_many_saved_rolls": later("You can save {limit} rolls at most. Forget one first."),
    "too_many_conditions": later("A table can have {limit} conditions at most. Delete one first."),
    "too_many_fighters": later("A turn order can have {limit} places at most."),
}
_REJECTED = {
    "no_file": later("Send the `.gcs` or `.json` file with `/import` as its caption, or reply to the file with it."),
    "too_large": later("That file is over {megabytes} MB, too large for a sheet."),
    "not_json": later("That file is damaged, or is not a sheet: I read `.gcs` files and the JSON that I export."),
    "foreign": later("That file is not a character sheet from GCS, nor one that I exported."),
    "old_gcs": later(
        "That sheet is from an old version of GCS. Open it in a current GCS, re-save it and send it again."
    ),
    "bad_entry": later("I cannot read this part of the sheet: “{part}”. Write a name and a number, as in `DX 13`."),
    "conflicting_entries": later("“{part}” appears twice with different values. Which is right?"),
    "too_many_entries": later("A sheet can have {limit} entries at most."),
}


@explain.register
def _lacking(result: Lacking, voice: Voice, speaker: str) -> Explanation:
    choices = fitted([clipped_name(choice) for choice in result.choices], voice)
    return Explanation(voice.say(_LACKING[result.cause], name=clipped_name(result.name), choices=choices))


@explain.register
def _declined(result: Declined, voice: Voice, speaker: str) -> Explanation:
    return Explanation(voice.say(_DECLINED[result.cause], name=result.name, limit=result.limit))


@explain.register
def _rejected(result: SheetRejected, voice: Voice, speaker: str) -> Explanation:
    cause, part = result.problem.cause, clipped_name(result.problem.part)
    text = voice.say(_REJECTED[cause], part=part, megabytes=FILE_BYTES // 2**20, limit=SHEET_ENTRIES)
    return Explanation(joined([text, [] if cause == "no_file" else voice.say("No sheet was changed.")]))
