"""Says, once a message has been acted on, what is now due from those whom it touched."""

from assistant.model.fights import Befell, NoFoeLeft, Prompt, UpNext
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.levels import means_of_defense
from assistant.rules.character import level_of
from assistant.rules.defenses import objection, objection_to_retreat
from assistant.rules.footing import Due

_MOST_PROMPTS = 6


def tell_what_is_due(exchange: Exchange) -> None:
    fight = Fight(exchange)
    exchange.note(awaits=None)
    touched = filter(None, map(fight.character, dict.fromkeys(exchange.touched)))
    waiting = [(each, dues) for each in touched if (dues := fight.dues(each))]
    if waiting:
        holder, (due, *_) = waiting[0]
        exchange.facts = {**exchange.facts, "awaits": None if due.kind == "recovery" else due.kind}
        call_on(fight.owed_by(holder, due), exchange)
    for holder, dues in waiting[:_MOST_PROMPTS]:
        # A change that was stated has nothing to do with a blow that waits.
        is_stated = exchange.follows is None and exchange.undo_step
        blows = [] if is_stated else [due for due in dues if due.blow]
        for told in filter(None, (blows, [due for due in dues if not due.blow])):
            exchange.also(prompt_for(holder, told[0], fight, sum(each.kind == told[0].kind for each in told[1:])))


def tell_who_is_next(exchange: Exchange) -> None:
    fight = Fight(exchange)
    following = fight.up_next()
    if following and not any(due.turn == fight.turn and due.step for _, due in fight.all_dues()):
        if fight.is_won():
            exchange.also(NoFoeLeft())
            return
        exchange.also(UpNext(following.sheet.name, next((due.kind for due in fight.ailing(following)), "")))
        if not exchange.called:
            call_on(following, exchange)


def prompt_for(holder: Character, due: Due, fight: Fight, more: int = 0) -> Prompt:
    sheet, name = holder.sheet, fight.owed_by(holder, due).sheet.name
    if due.blow is None:
        is_mental = due.kind == "stun" and any(each.mental for each in sheet.states)
        return Prompt(due.kind, name, reason="major" if due.major else "mental" * is_mental, more=more)
    if due.kind == "damage":
        return Prompt(due.kind, name, reason=due.blow.no_defense or "natural" * due.blow.is_natural, more=more)
    footing = fight.footing(holder)
    allowed = tuple(key for key in defenses_of(sheet) if not objection(key, due.blow, footing))
    may_retreat = not objection_to_retreat(due.blow, footing, sheet.state_keys)
    return Prompt(due.kind, name, allowed, may_retreat, more=more)


def defenses_of(sheet: Sheet) -> list[str]:
    armed = [key for key in ("parry", "block") if level_of(key, sheet.attributes) or means_of_defense(sheet, key)]
    return [*armed, "dodge"]


def call_on(character: Character, exchange: Exchange) -> None:
    """Rings whoever plays the character, unless they are the one who speaks."""
    person = character.player or exchange.gm_id
    if person and person != exchange.person_id and not exchange.secret:
        exchange.called = ((person, character.sheet.name),)


def tell_new_states(before: Sheet, after: Sheet, exchange: Exchange) -> None:
    gained = tuple(each for each in after.states if each not in before.states)
    lost = () if gained else tuple(each for each in before.states if each not in after.states)
    if gained or lost:
        exchange.also(Befell(after.name, gained, lost))
