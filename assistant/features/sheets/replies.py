"""Shows a sheet, and tells what became of one."""

from assistant.features.sheets.display import buttons, page, summary, values_text
from assistant.features.sheets.values import (
    BlockOffered,
    DamageOffered,
    ImportRemarks,
    LevelKept,
    LevelOffered,
    LevelShown,
    Listed,
    PartShown,
    SheetList,
    SheetNoted,
    SheetRejected,
    SheetShown,
    SheetsNoted,
    StateShown,
    TechLevelSet,
)
from assistant.limits import FILE_BYTES, LOAN_HOURS, SHEET_ENTRIES, TEXT_FILE_BYTES
from assistant.model.messages import Button
from assistant.model.text import Span, Text, plain_text
from assistant.replies.checks import base_text
from assistant.replies.explanation import Explanation, headed, pressable
from assistant.replies.fitting import clipped_name, shortened
from assistant.replies.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.names import damage_text
from assistant.replies.questions import _MOST_BUTTONS
from assistant.replies.state import ailments, load_line, pace_line, pools_line, states_text
from assistant.replies.writer import Wording, Writer, joined, later

_PIECE_ROOM = 40
_HEADINGS = {
    "shown": "📜 *{name}*",
    "created": later("📜 New sheet: *{name}*"),
    "imported": later("📜 Imported: *{name}*"),
    "replaced": later("📜 Updated from the file: *{name}*"),
}
_NOTES = {
    "hidden": later("🙈 Players can fight *{name}* once you have written that name in the group."),
    "at_table": later("It is at the table of {name}."),
    "npc_saved": later("🎭 The sheet of *{name}* (NPC) is saved. Players cannot see it."),
    "renamed": later("📜 {detail} is now called *{name}*."),
    "entry_renamed": later("📜 {name} · {detail} is now called *{new_name}*."),
    "switched": later("📜 {player} now plays *{name}*."),
    "deleted": later("🗑 The sheet of *{name}* is deleted. `/undo {name}` brings it back."),
    "trait_removed": later("📜 {detail} is no longer on the sheet of *{name}*."),
    "retired": later("💤 *{name}* is retired. The sheet is kept, and `/switch {name}` brings it back into play."),
    "lent": later("🤝 {detail} can play *{name}* for {hours} hours, by naming the character or with `/switch {name}`."),
    "returned": later("🤝 *{name}* is back with their own player."),
}
_SEVERAL = {
    "imported": later("📜 Sheets imported: {names}"),
    "copied": later("🎭 Ready: {names}"),
    "deleted": later("🗑 Sheets deleted: {names}. `/undo` brings them back."),
}
_REJECTED = {
    "long_text": later("That text is over {kilobytes} KB, too long for one character."),
    "no_values": later(
        "I found no values in that text. A sheet needs names with numbers, as in `sheet Mira: ST 11, Stealth 12`."
    ),
    "no_file": later(
        "Send the `.gcs`, `.json`, `.txt` or `.md` file with `/import` as its caption, or reply to the file with it."
    ),
    "too_large": later("That file is over {megabytes} MB, too large for a sheet."),
    "not_json": later(
        "That file is damaged, or is not a sheet: I read `.gcs`, `.txt` and `.md` files, and the JSON that I export."
    ),
    "foreign": later("That file is not a character sheet from GCS, nor one that I exported."),
    "old_gcs": later(
        "That sheet is from an old version of GCS. Open it in a current GCS, re-save it and send it again."
    ),
    "bad_entry": later("I cannot read this part of the sheet: “{part}”. Write a name and a number, as in `DX 13`."),
    "conflicting_entries": later("“{part}” appears twice with different values. Which is right?"),
    "too_many_entries": later("A sheet can have {limit} entries at most."),
}


def _sheet(result: SheetShown, writer: Writer, speaker: str) -> Explanation:
    sheet = result.sheet
    if result.event == "changed":
        values = values_text(result.values, writer) if result.values else []
        sentence = later("📜 *{name}* now has: {values}") if values else later("📜 The sheet of *{name}* is saved.")
        return Explanation(
            joined(
                [
                    writer.say(sentence, name=sheet.name, values=values),
                    _gear(result, writer),
                    _unread(result.unread, writer),
                ]
            )
        )
    tags = ([Span("d20")] if sheet.system == "d20" else [], writer.say("NPC") if result.npc else [])
    heading = joined([writer.say(_HEADINGS[result.event], name=sheet.name), *tags], " · ")
    if result.is_brief:
        return Explanation(heading, buttons(sheet, writer))
    body = summary(sheet, writer)
    if not body:
        body = writer.say(
            "It is empty. Fill it in like this: `sheet {name}: ST 11, DX 13, Stealth 12`", name=sheet.name
        )
    return Explanation(
        joined([heading, body, _gear(result, writer), _unread(result.unread, writer)]), buttons(sheet, writer)
    )


def _gear(result: SheetShown, writer: Writer) -> Text:
    things = result.values.items if result.values else ()
    names = [each.name if each.count == 1 else f"{writer.number(each.amount)} {each.name}" for each in things]
    return writer.say("🎒 In the inventory: {names}", names=fitted(names, writer, LIST_ROOM // 4)) if names else []


def _unread(pieces: tuple[str, ...], writer: Writer) -> Text:
    quoted = [plain_text(writer.say("“{piece}”", piece=shortened(piece, _PIECE_ROOM))) for piece in pieces]
    return writer.say("⚠️ Not read: {pieces}", pieces=fitted(quoted, writer, LIST_ROOM // 4)) if pieces else []


def _part(result: PartShown, writer: Writer, speaker: str) -> Explanation:
    return Explanation(page(result.sheet, result.part, writer))


def _block_offer(result: BlockOffered, writer: Writer, speaker: str) -> Explanation:
    question = writer.say("📜 That looks like a sheet: *{name}*. Shall I keep it?", name=result.sheet.name or speaker)
    as_npc = Button(writer.term("🎭 As an NPC"), writer.command(f"remember {writer.term('NPC')}"))
    keep = Button(writer.term("💾 Keep it"), writer.command("remember"))
    text = joined([question, summary(result.sheet, writer), _unread(result.unread, writer)])
    return Explanation(text, (keep, as_npc) if result.may_be_npc else (keep,))


def _state(result: StateShown, writer: Writer, speaker: str) -> Explanation:
    state = result.sheet.state
    load = load_line(state, writer, encumbers=not state.d20) if state.load else []
    pools = pools_line(state, writer) or writer.say("The sheet has no Hit Points or Fatigue Points.")
    states = states_text(result.sheet, writer) or (writer.say("no state is marked") if result.asks_of_states else [])
    lines = [
        headed("📜", result.sheet.name, joined([pools, states], " · ")),
        joined([load, pace_line(state, writer)], " · ") if load else [],
    ]
    return Explanation(joined([*lines, ailments(state, writer)]))


def _level(result: LevelShown, writer: Writer, speaker: str) -> Explanation:
    level = base_text(result.default, writer) if result.default else values_text(result.values, writer)
    passive = [] if result.passive is None else writer.say("passive *{score}*", score=result.passive)
    return Explanation(joined([[Span(f"📜 {result.values.name}")], level, passive], " · "))


def _note(result: SheetNoted, writer: Writer, speaker: str) -> Explanation:
    sentence = later("📜 *{name}* is now in play.") if result.event == "switched" and not speaker else None
    text = writer.say(
        sentence or _NOTES[result.event],
        name=result.name,
        detail=result.detail,
        new_name=result.new_name,
        player=speaker,
        hours=LOAN_HOURS,
    )
    if result.event != "deleted":
        return Explanation(text)
    # Without the name it would take back the latest change of whoever presses it.
    undo = Button(writer.term("↩️ Undo"), writer.term("/undo") + f" {result.name}")
    return Explanation(text, pressable([undo]))


def _several(result: SheetsNoted, writer: Writer, speaker: str) -> Explanation:
    told = writer.say(_SEVERAL[result.event], names=fitted(result.names, writer))
    stated = values_text(result.stated, writer) if result.stated else []
    return Explanation(joined([told, stated, _unread(result.unread, writer)]))


def _tech_level(result: TechLevelSet, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("📜 The table plays at TL {level}.", level=result.level))


def _level_kept(result: LevelKept, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("💾 {weapon} {level} is now on the sheet.", weapon=result.weapon, level=result.level))


def _remarks(result: ImportRemarks, writer: Writer, speaker: str) -> Explanation:
    lines = []
    if result.derived:
        lines.append(writer.say("The file does not record Basic Lift, damage or Dodge, so I derived them."))
    if result.skipped:
        names = fitted([clipped_name(name) for name in result.skipped], writer, LIST_ROOM // 5)
        lines.append(writer.say("Left out, for lack of a level: {names}", names=names))
    unkept = [*result.left_out, writer.term("notes"), writer.term("points"), writer.term("the list of equipment")]
    lines.append(writer.say("Not imported: {names}", names=fitted(unkept, writer, LIST_ROOM // 5)))
    return Explanation(joined(lines))


def _list(result: SheetList, writer: Writer, speaker: str) -> Explanation:
    if not result.characters:
        return Explanation(writer.say("No sheets yet. Write one like this: `sheet Mira: ST 11, DX 13, Stealth 12`"))
    lines = [_listed(character, writer) for character in result.characters]
    return Explanation(joined([writer.say("📜 *Sheets*"), fitted(lines, writer, PAGE_ROOM, "\n")]))


def _listed(character: Listed, writer: Writer) -> str:
    if character.retired:
        return f"💤 {character.name}"
    if character.player is None:
        return f"🎭 {character.name}"
    mark = "▶️" if character.in_play else "▫️"
    return f"{mark} {character.name} ({character.player})" if character.player else f"{mark} {character.name}"


def _rejected(result: SheetRejected, writer: Writer, speaker: str) -> Explanation:
    cause, part = result.problem.cause, clipped_name(result.problem.part)
    text = writer.say(
        _REJECTED[cause],
        part=part,
        megabytes=FILE_BYTES // 2**20,
        limit=SHEET_ENTRIES,
        kilobytes=TEXT_FILE_BYTES // 1024,
    )
    return Explanation(joined([text, [] if cause == "no_file" else writer.say("No sheet was changed.")]))


def _level_offer(result: LevelOffered, writer: Writer, speaker: str) -> Explanation:
    text = writer.say("💾 Shall I keep {values} for next time? `/remember`", values=values_text(result.values, writer))
    return Explanation(text, (Button(writer.term("💾 Remember"), writer.term("/remember")),))


def _damage_offer(result: DamageOffered, writer: Writer, speaker: str) -> Explanation:
    weapons = result.weapons[:_MOST_BUTTONS]
    damages = [f"{clipped_name(weapon.title)} {damage_text(weapon.damage, writer)}" for weapon in weapons]
    offered = pressable(
        Button(
            f"⚔️ {damage_text(weapon.damage, writer)}",
            plain_text(writer.say("roll damage {weapon}", weapon=weapon.title)),
        )
        for weapon in dict.fromkeys(weapons)
    )
    return Explanation(writer.say("⚔️ Damage: {damage}", damage=fitted(damages, writer, LIST_ROOM // 3)), offered)


WORDING = Wording(
    replies={
        SheetShown: _sheet,
        LevelShown: _level,
        StateShown: _state,
        SheetNoted: _note,
        SheetsNoted: _several,
        PartShown: _part,
        BlockOffered: _block_offer,
        ImportRemarks: _remarks,
        SheetList: _list,
        SheetRejected: _rejected,
        LevelOffered: _level_offer,
        LevelKept: _level_kept,
        TechLevelSet: _tech_level,
        DamageOffered: _damage_offer,
    }
)
