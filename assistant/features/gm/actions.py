"""Who the GM is, the table's settings, and which table a private chat acts on."""

from msgspec.structs import replace

from assistant.features.gm.values import Gm, GmIs, LanguageSet, Options, PickTable, SetLanguage, SetOption, Tables
from assistant.model.names import displayable, fold
from assistant.model.notices import Denied, Puzzled
from assistant.model.result import Result
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import person_named
from assistant.play.game import Action
from assistant.storage import chats, people


def _gm(intent: Gm, exchange: Exchange) -> Result:
    names = people.names(exchange.db, exchange.table_id)
    holder = names.get(exchange.gm_id or 0)
    if intent.action == "show":
        return GmIs(holder)
    successor: int | None = None
    if intent.action == "claim":
        exchange.require_person()
        if not exchange.may_set:
            raise Refusal(Denied("gm_taken", holder or ""))
        successor = exchange.person_id
    else:
        exchange.require_settings()
    if intent.action == "hand_over":
        successor = person_named(exchange, intent.to).person_id
        names = people.names(exchange.db, exchange.table_id)
        if successor is None or successor not in names or people.has_left(exchange.db, exchange.table_id, successor):
            raise Refusal(Puzzled("unknown_player", displayable(intent.to)))
    if successor == exchange.gm_id:
        return GmIs(holder)
    chats.set_gm(exchange.db, exchange.table_id, successor)
    if successor is not None:
        people.pick_table(exchange.db, successor, exchange.table_id)
    result = GmIs(names.get(successor or 0), changed=True)
    exchange.announce(result)
    return result


def _pick_table(intent: PickTable, exchange: Exchange) -> Result:
    if not exchange.incoming.private:
        raise Refusal(Denied("private_only"))
    if exchange.sender.linked and not exchange.away:
        raise Refusal(Denied("linked_private_chat"))
    ids = [exchange.sender.home_id, *people.shared_tables(exchange.db, exchange.person_id)]
    if exchange.table_id not in ids:
        ids.append(exchange.table_id)
    places = ("", *(chats.table_name(exchange.db, table_id) for table_id in ids[1:]))
    if not intent.choice:
        return Tables(places, ids.index(exchange.table_id))
    choice = fold(intent.choice)
    found = [index for index in range(len(ids)) if choice == str(index + 1)]
    found = found or [index for index, place in enumerate(places) if choice and f" {choice}" in f" {fold(place)}"]
    if len(found) != 1:
        exchange.also(Tables(places, ids.index(exchange.table_id)))
        return Puzzled("unknown_table", displayable(intent.choice))
    (index,) = found
    people.pick_table(exchange.db, exchange.person_id, ids[index] if index else None)
    return Tables(places, index, changed=True)


def _language(intent: SetLanguage, exchange: Exchange) -> Result:
    if intent.lang is None:
        return LanguageSet(exchange.sender.chat_lang)
    if not exchange.runs_chat:
        exchange.require_settings()
    lang = None if intent.lang == "auto" else intent.lang
    chats.set_language(exchange.db, exchange.sender.chat_id, lang)
    exchange.lang = lang or exchange.lang
    return LanguageSet(lang)


def _option(intent: SetOption, exchange: Exchange) -> Result:
    house, relay = exchange.house, bool(exchange.sender.relay)
    if intent.option is None:
        return Options(house, relay)
    exchange.require_settings()
    if intent.option == "relay":
        relay = intent.on
    else:
        house = replace(house, **{intent.option: intent.on})
    chats.set_options(exchange.db, exchange.table_id, house, relay)
    result = Options(house, relay, changed=intent.option)
    exchange.announce(result)
    return result


ACTIONS: dict[type, Action] = {Gm: _gm, PickTable: _pick_table, SetLanguage: _language, SetOption: _option}
