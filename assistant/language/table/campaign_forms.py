"""Intents from the phrases about settings, rule cards, the GM, history and links. None means: not this after all."""

import re

from assistant.features.gm.values import Gm, PickTable, SetLanguage, SetOption
from assistant.features.handbook.values import AddCard, OpenRule, RemoveCard
from assistant.features.help.values import Help
from assistant.features.history.values import History, Reveal, Stats, Why
from assistant.features.linking.values import JoinAccounts, Link
from assistant.language.skills import keys_of, trait_key
from assistant.language.table.message import Phrase, bare
from assistant.limits import CODE_CHARACTERS
from assistant.model.intent import Intent, Usage

_TITLE_END = re.compile(r"[:=\n]|\s[-–—]\s")


def help_page(phrase: Phrase) -> Intent | None:
    return Help(phrase.value("PAGE")) if phrase.addressed else None


def set_language(phrase: Phrase) -> Intent | None:
    # "parla inglese" may be said to a character.
    return SetLanguage(phrase.value("TONGUE")) if phrase.addressed or phrase.has("LANGUAGE") else None


def set_option(phrase: Phrase) -> Intent | None:
    if not (phrase.addressed or phrase.has("OPTIONS") or phrase.context.is_gm):
        return None
    on = phrase.value("SWITCH", "STATE") != "off"
    # Switching sprinting off is switching "no sprint" on.
    return SetOption(phrase.value("OPTION", "SKIPPABLE"), on != phrase.has("SKIPPABLE"))


def open_rule(phrase: Phrase) -> Intent | None:
    if phrase.commanded:
        return _card(phrase) or OpenRule(phrase.name("TEXT"))
    return None  # "regola del salto" is a question for the handbook.


def add_card(phrase: Phrase) -> Intent | None:
    if phrase.addressed:
        return _card(phrase) or Usage("addrule", phrase.rest())
    return _card(phrase) if phrase.context.is_gm else None


def _card(phrase: Phrase) -> Intent | None:
    title, *body = _TITLE_END.split(phrase.rest(), maxsplit=1)
    return AddCard(bare(title), body[0].strip()) if bare(title) and body and body[0].strip() else None


def remove_card(phrase: Phrase) -> Intent | None:
    return RemoveCard(phrase.name("TEXT")) if phrase.addressed or phrase.context.is_gm else None


def hand_over(phrase: Phrase) -> Intent | None:
    heir = phrase.name("WHO")
    return Gm("hand_over", heir) if phrase.addressed or phrase.is_player(heir) else None


def name_gm(phrase: Phrase) -> Intent | None:
    """ "il GM è Bea", which from a player is only a remark."""
    heir = phrase.name("WHO")
    meant = phrase.commanded or (phrase.is_player(heir) and (phrase.addressed or phrase.context.is_gm))
    # Without a verb, "master, Bea?" only calls them.
    return Gm("hand_over", heir) if meant and (phrase.addressed or phrase.has("IS")) else None


def reveal(phrase: Phrase) -> Intent | None:
    if not (phrase.addressed or phrase.context.is_gm):
        return None
    return Reveal(int(phrase.value("NUMBER"))) if phrase.has("NUMBER") else Reveal(who=phrase.name("WHO"))


def pick_table(phrase: Phrase) -> Intent | None:
    choice = phrase.name("TEXT")
    meant = phrase.commanded or (phrase.addressed and (phrase.has("USE") or choice.isdecimal()))
    return PickTable(choice) if meant else None


def link(phrase: Phrase) -> Intent | None:
    return Link(code) if (code := _code(phrase)) else None


def join_accounts(phrase: Phrase) -> Intent | None:
    return JoinAccounts(code) if (code := _code(phrase)) else None


def _code(phrase: Phrase) -> str:
    code = phrase.name("TEXT")
    is_no_word = code.isupper() or not code.isalpha()
    return code if phrase.commanded or (len(code) == CODE_CHARACTERS and code.isalnum() and is_no_word) else ""


def history(phrase: Phrase) -> Intent | None:
    who, count = phrase.name("WHO"), phrase.value("NUMBER")
    if not phrase.commanded:
        # "History 12" is a skill roll.
        is_a_skill = trait_key(phrase.name("HISTORY")) in keys_of("skills")
        if (who and not phrase.is_player(who)) or (is_a_skill and count is not None):
            return None
    return History(None if count is None else int(count), who)


def why(phrase: Phrase) -> Intent | None:
    # In "perché 12?" the number is more likely a total than a roll's.
    if phrase.commanded or phrase.has("ROLL") or "#" in phrase.text:
        return Why(int(phrase.value("NUMBER")))
    return Why() if phrase.context.has_roll_in_view else None


def stats(phrase: Phrase) -> Intent | None:
    who = phrase.name("WHO")
    return Stats(who) if phrase.commanded or phrase.is_player(who) else None


def rigged(phrase: Phrase) -> Intent | None:
    # Unaddressed, it may be about dice in the story.
    return Stats(asks_if_rigged=True) if phrase.addressed else None


FORMS = (
    *(help_page, set_language, set_option, open_rule, add_card, remove_card, hand_over, name_gm, reveal),
    *(pick_table, link, join_accounts, history, why, stats, rigged),
)
