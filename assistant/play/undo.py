"""Notes every change, and takes back the last one. Rolls are not changes."""

from msgspec.structs import replace

from assistant.limits import RECENT_CHANGE_SECONDS, SHEETS_PER_TABLE
from assistant.model.intent import Undo
from assistant.model.messages import is_command
from assistant.model.names import displayable, fold
from assistant.model.notices import AnsweredPrivately, Declined, Lacking, Silence
from assistant.model.papers import Paper
from assistant.model.records import Undoing, Undone
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character, Fighter, Turns
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import find_character, group_called, is_concealed, may_change, plays
from assistant.storage import changes, characters, conditions, events, papers, rolls, saved_rolls, turns
from assistant.storage.changes import (
    Change,
    EarlierConditions,
    EarlierPaper,
    EarlierSavedRoll,
    EarlierSheet,
    EarlierTurns,
    UndoStep,
)
from assistant.storage.posts import Subject

_SAME_BREATH_SECONDS = 60
_PARTS = ("items", "points", "states")
_PAPERS: dict[str, Undoing] = {
    "Note": "note",
    "RandomList": "list",
    "Stash": "inventory",
    "Closings": "evening",
    "Setting": "setting",
}


def save(exchange: Exchange, *edits: tuple[Character | None, Character | None]) -> None:
    """Each edit is a character before and after, with None for one that does not exist."""
    undoing = []
    for before, after in edits:
        if after:
            after = characters.save(exchange.db, exchange.table_id, after)
        elif before:
            characters.delete(exchange.db, before.id)
        if (subject := before or after) and before != after:
            earlier = EarlierSheet(subject.id, subject.rank, before.sheet if before else None, subject.hidden)
            exchange.met_hidden |= subject.hidden
            undoing.append(Change(earlier, subject.owner, "" if after else characters.key_of(subject)))
        if before and after and after.owner and (wound := after.sheet.hp_lost - before.sheet.hp_lost) > 0:
            events.record(exchange.db, exchange.table_id, begin_step(exchange), exchange.now, after.id, wound)
    keep_for_undo(exchange, *undoing)


def save_paper(exchange: Exchange, before: Paper | None, after: Paper | None) -> None:
    """One paper before and after, with None for one that does not exist."""
    if paper := before or after:
        keep_for_undo(exchange, Change(EarlierPaper(paper, before is None), paper.author))
        if after:
            papers.put(exchange.db, exchange.table_id, after)
        else:
            papers.remove(exchange.db, exchange.table_id, paper)


def keep_for_undo(exchange: Exchange, *undoing: Change) -> None:
    step = UndoStep(begin_step(exchange), exchange.person_id, exchange.now, exchange.follows)
    changes.record(exchange.db, exchange.table_id, step, undoing)


def begin_step(exchange: Exchange) -> int:
    exchange.undo_step = exchange.undo_step or changes.next_step(exchange.db, exchange.table_id)
    return exchange.undo_step


def mark_offer(exchange: Exchange) -> None:
    """An offer of damage takes a step of its own, with no changes, from which applying it follows."""
    exchange.subject = replace(exchange.subject or Subject(), undo_step=begin_step(exchange))


def take_up_offer(character: Character, exchange: Exchange) -> None:
    """An offer's button works once, unless that has been undone."""
    db, table = exchange.db, exchange.table_id
    step = exchange.replied_to.undo_step if exchange.replied_to else None
    if step and is_command(exchange.incoming.text) and changes.numbered(db, table, step) is None:
        if changes.has_sequel(db, table, step, character.id):
            raise Refusal(Declined("already_applied"))
        exchange.follows = step


def undo(intent: Undo, exchange: Exchange) -> Result:
    db, table = exchange.db, exchange.table_id
    step = _of_sheet(intent, exchange) if intent.who else step_in_view(exchange)
    steps = changes.with_sequels(db, table, step.number)
    undoing = _earliest(steps, exchange)
    if any(_is_hidden(change, exchange) for change in undoing):
        if not exchange.keeps_npcs:
            return Declined("nothing_to_undo")
        exchange.met_hidden = True
        exchange.confide(exchange.person_id, AnsweredPrivately())
    keepers = {each.owner for each in undoing if isinstance(each.earlier, EarlierPaper) and each.earlier.paper.secret}
    if keepers - {exchange.person_id}:
        return Declined("nothing_to_undo")
    if keepers:
        exchange.confide(exchange.person_id, AnsweredPrivately())
    if changes.overtaken(db, table, steps) or _has_been_played(undoing, steps, exchange):
        return _by_name(step, exchange) or Declined("changed_since")
    # Whoever struck or healed someone else may take that back.
    for change in changes.of_step(db, table, step.number) if step.follows is None else ():
        if not (step.person == exchange.person_id and _was_a_gift(change, exchange)):
            _check(change, exchange)
    was_a_move = any(_has_acted(change, exchange) for change in undoing)
    first, *others = _take_back(steps, exchange)
    turns_undone = [each for each in (first, *others) if each.what == "turns"]
    if turns_undone and not was_a_move:
        first, others = turns_undone[0], []
    elif step.follows is not None:
        # A move that took the turn is about to be made again, so it would mislead to name who acted before.
        acting = turns_undone[0].acting if turns_undone and step.follows else ""
        names = ", ".join(dict.fromkeys(each.name for each in (first, *others) if each.name))
        first, others = Undone("roll", names, acting=acting), [each for each in (first, *others) if each.state]
        exchange.touched = tuple(each.earlier.character for each in undoing if isinstance(each.earlier, EarlierSheet))
    exchange.also(*others)
    if not keepers:
        exchange.share()
    return first


def _has_acted(change: Change, exchange: Exchange) -> bool:
    """A turn may have passed only because its fighter acted."""
    earlier = change.earlier
    if not (isinstance(earlier, EarlierSheet) and earlier.sheet):
        return False
    current = characters.numbered(exchange.db, earlier.character)
    return current is not None and current.sheet.footing != earlier.sheet.footing


def _was_a_gift(change: Change, exchange: Exchange) -> bool:
    """Whoever gave something away may take that back, until the other sheet changes again."""
    earlier = change.earlier
    if not (isinstance(earlier, EarlierSheet) and earlier.sheet):
        return False
    current = characters.numbered(exchange.db, earlier.character)
    if current is None or current.sheet.items == earlier.sheet.items:
        return False
    return replace(current.sheet, items=earlier.sheet.items, load=earlier.sheet.load) == earlier.sheet


def _has_been_played(undoing: list[Change], steps: list[int], exchange: Exchange) -> bool:
    """A turn cannot be taken back from under what its fighter has since done in it."""
    is_a_pass = any(isinstance(each.earlier, EarlierTurns) and each.earlier.passed for each in undoing)
    order = turns.current(exchange.db, exchange.table_id) if is_a_pass else None
    acting = order and order.fighters[order.position].character
    latest = changes.latest_to_sheet(exchange.db, exchange.table_id, acting) if acting else None
    return latest is not None and latest.number > steps[-1]


def take_back_effects(step: int, exchange: Exchange) -> bool:
    """Of a roll that has been corrected, unless something else has changed those sheets since."""
    steps = changes.with_sequels(exchange.db, exchange.table_id, step)
    if changes.overtaken(exchange.db, exchange.table_id, steps):
        return False
    exchange.also(*(each for each in _take_back(steps, exchange) if each.state))
    return True


def _take_back(steps: list[int], exchange: Exchange) -> list[Undone]:
    undoing = _earliest(steps, exchange)
    for step in steps:
        changes.drop_step(exchange.db, exchange.table_id, step)
    return [_restore(change, exchange) for change in undoing]


def _earliest(steps: list[int], exchange: Exchange) -> list[Change]:
    """Of each thing that the steps changed, how it was before them all."""
    found: dict[str, Change] = {}
    for change in (each for step in steps for each in changes.of_step(exchange.db, exchange.table_id, step)):
        found.setdefault(change.subject, change)
    return list(found.values())


def _is_hidden(change: Change, exchange: Exchange) -> bool:
    earlier = change.earlier
    if not (isinstance(earlier, EarlierSheet) and earlier.hidden):
        return False
    current = characters.numbered(exchange.db, earlier.character)
    return current is None or current.hidden


def step_in_view(exchange: Exchange) -> UndoStep:
    """Whoever runs the table also answers for what was just done to its NPCs, conditions and turns."""
    if exchange.replied_to and (number := exchange.replied_to.undo_step):
        return _confirmed(number, exchange)
    recently = exchange.now - RECENT_CHANGE_SECONDS
    own = changes.latest_by(
        exchange.db, exchange.table_id, exchange.person_id, recently if exchange.runs_table else None
    )
    latest = changes.latest(exchange.db, exchange.table_id)
    if exchange.is_gm and latest and latest.at >= recently and latest.follows is not None:
        return latest  # In a fight the GM means the last move, whoever made it.
    if own and own.at >= recently:
        _refuse_if_rolled_since(own, exchange)
        return own
    if latest and latest.at >= recently and (hint := _by_name(latest, exchange)):
        raise Refusal(hint)
    if not exchange.addressed:
        raise Refusal(Silence())  # Long after a change, the word is about something else.
    if own is None:
        raise Refusal(Declined("not_your_change" if latest else "nothing_to_undo"))
    return own


def _refuse_if_rolled_since(step: UndoStep, exchange: Exchange) -> None:
    """The bare word, straight after one's own roll, is about that."""
    for last in (
        () if is_command(exchange.incoming.text) else rolls.latest(exchange.db, exchange.table_id, rolls.PUBLIC, 1)
    ):
        if last.person_id == exchange.person_id and last.at - step.at > _SAME_BREATH_SECONDS and not last.play.step:
            raise Refusal(Declined("roll_stays"))


def _confirmed(number: int, exchange: Exchange) -> UndoStep:
    """A reply to a confirmation, as its button sends, takes back that change or none."""
    step = changes.numbered(exchange.db, exchange.table_id, number)
    if step is None:
        raise Refusal(Declined("nothing_to_undo"))
    owners = {change.owner for change in changes.of_step(exchange.db, exchange.table_id, number)}
    if step.person != exchange.person_id and not exchange.runs_table and owners != {exchange.person_id}:
        raise Refusal(Declined("not_your_change"))
    return step


def _by_name(step: UndoStep, exchange: Exchange) -> Declined | None:
    """Tells the GM how to reach a player's change."""
    for change in changes.of_step(exchange.db, exchange.table_id, step.number) if exchange.runs_table else ():
        if isinstance(change.earlier, EarlierSheet) and not _is_hidden(change, exchange):
            current = characters.numbered(exchange.db, change.earlier.character)
            if sheet := current.sheet if current else change.earlier.sheet:
                return Declined("undo_by_name", sheet.name)
    return None


def _of_sheet(intent: Undo, exchange: Exchange) -> UndoStep:
    db, table, name = exchange.db, exchange.table_id, intent.who
    if not characters.named(db, table, name, exchange.sees_hidden):
        for key in {fold(name), characters.HIDDEN * exchange.sees_hidden + fold(name)}:
            if deletion := changes.deletion_of(db, table, key):
                return deletion  # Its owner may bring it back, whoever deleted it.
    character = find_character(name, exchange) or _last_changed(group_called(name, exchange), exchange)
    if character is None:
        raise Refusal(Lacking("no_character", displayable(name)))
    step = changes.latest_to_sheet(db, table, character.id)
    if step is None:
        raise Refusal(Declined("nothing_to_undo"))
    was_healed = step.follows == 0 and plays(character, exchange) and _healed(step, character, exchange)
    if step.person != exchange.person_id and not exchange.runs_table and not was_healed:
        raise Refusal(Declined("not_your_change"))
    now = character.sheet
    before = _sheets_before(step, character, exchange)
    if intent.of_points and all((each.hp_lost, each.fp_lost) == (now.hp_lost, now.fp_lost) for each in before):
        raise Refusal(Declined("changed_since" if now.hp_lost or now.fp_lost else "nothing_to_undo"))
    return step


def _last_changed(group: list[Character], exchange: Exchange) -> Character | None:
    steps = {each.id: changes.latest_to_sheet(exchange.db, exchange.table_id, each.id) for each in group}
    return max(group, key=lambda each: step.number if (step := steps[each.id]) else 0, default=None)


def _healed(step: UndoStep, character: Character, exchange: Exchange) -> bool:
    return any(each.hp_lost > character.sheet.hp_lost for each in _sheets_before(step, character, exchange))


def _sheets_before(step: UndoStep, character: Character, exchange: Exchange) -> list[Sheet]:
    earlier = [each.earlier for each in changes.of_step(exchange.db, exchange.table_id, step.number)]
    sheets = [each.sheet for each in earlier if isinstance(each, EarlierSheet) and each.character == character.id]
    return list(filter(None, sheets))


def _check(change: Change, exchange: Exchange) -> None:
    """The sender may have lost, with the GM's role, the right that the change was made with."""
    match change.earlier:
        case EarlierSheet(character, _, sheet):
            current = characters.numbered(exchange.db, character)
            if not (current and sheet and may_change(current, exchange)):
                exchange.require_owner(change.owner)
            hidden = _is_hidden(change, exchange)
            namesake = sheet and characters.named(exchange.db, exchange.table_id, sheet.name, hidden)
            if namesake and namesake.id != character and namesake.hidden == hidden:
                raise Refusal(Declined("name_taken", namesake.sheet.name))
            if current is None and characters.count(exchange.db, exchange.table_id) >= SHEETS_PER_TABLE:
                raise Refusal(Declined("too_many_sheets", limit=SHEETS_PER_TABLE))
        case EarlierPaper() if change.owner:
            exchange.require_owner(change.owner)
        case EarlierConditions() | EarlierTurns(passed=False):
            exchange.require_settings()


def _restore(change: Change, exchange: Exchange) -> Undone:
    db, table = exchange.db, exchange.table_id
    match change.earlier:
        case EarlierSheet() as earlier:
            return _restore_sheet(earlier, change.owner, exchange)
        case EarlierSavedRoll(key, roll):
            saved_rolls.put(db, table, change.owner or exchange.person_id, key, roll)
            return Undone("saved_roll", roll.name if roll else key)
        case EarlierPaper(paper, is_new):
            (papers.remove if is_new else papers.put)(db, table, paper)
            return Undone(_PAPERS[paper.kind])
        case EarlierConditions(earlier_conditions):
            conditions.replace_all(db, table, earlier_conditions)
            return Undone("conditions")
        case EarlierTurns(earlier_turns):
            turns.put(db, table, earlier_turns)
            return Undone("turns", acting=_acting(earlier_turns, exchange))


def _acting(order: Turns | None, exchange: Exchange) -> str:
    fighter = order.fighters[order.position] if order else Fighter(0)
    character = characters.numbered(exchange.db, fighter.character) if fighter.character else None
    return character.sheet.name if character else fighter.name


def _restore_sheet(earlier: EarlierSheet, owner: int | None, exchange: Exchange) -> Undone:
    current = characters.numbered(exchange.db, earlier.character)
    if earlier.sheet is None:
        # A deletion like any other, so that it can be undone in its turn.
        save(exchange, (current, None))
        return Undone("created", current.sheet.name if current else "")
    hidden = current.hidden if current else earlier.hidden
    restored = characters.save(
        exchange.db, exchange.table_id, Character(earlier.character, owner, earlier.rank, earlier.sheet, hidden)
    )
    if current is None:
        return Undone("deleted", earlier.sheet.name)
    state = earlier.sheet.state
    worth_showing = state != current.sheet.state and not is_concealed(restored, exchange)
    return Undone(
        "sheet", earlier.sheet.name, state if worth_showing else None, part=_part_changed(earlier.sheet, current.sheet)
    )


def _part_changed(before: Sheet, after: Sheet) -> str:
    same = replace(after, load=before.load, ledger=before.ledger, footing=before.footing)
    return next((part for part in _PARTS if replace(same, **{part: getattr(before, part)}) == before != same), "")
