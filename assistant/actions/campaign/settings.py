"""A chat's language and a table's options."""

from msgspec.structs import replace

from assistant.actions import Scene, perform
from assistant.model.campaign_intents import SetLanguage, SetOption
from assistant.model.campaign_results import LanguageSet, Options
from assistant.model.result import Result
from assistant.table import chats


@perform.register
def _language(intent: SetLanguage, scene: Scene) -> Result:
    if intent.lang is None:
        return LanguageSet(scene.seat.chat_lang)
    if not scene.incoming.private:
        scene.require_settings()
    lang = None if intent.lang == "auto" else intent.lang
    chats.set_language(scene.db, scene.seat.chat_id, lang)
    scene.lang = lang or scene.lang
    return LanguageSet(lang)


@perform.register
def _option(intent: SetOption, scene: Scene) -> Result:
    house, relay = scene.house, bool(scene.seat.relay)
    if intent.option is None:
        return Options(house, relay)
    scene.require_settings()
    if intent.option == "relay":
        relay = intent.on
    else:
        house = replace(house, **{intent.option: intent.on})
    chats.set_options(scene.db, scene.table_id, house, relay)
    result = Options(house, relay, changed=intent.option)
    scene.announce(result)
    return result
