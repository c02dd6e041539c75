"""What each phrase with no variable part means, and when it counts without being addressed to the assistant."""

from collections.abc import Callable

from assistant.features.conditions.values import Condition
from assistant.features.gm.values import Gm, PickTable, SetLanguage, SetOption
from assistant.features.handbook.values import OpenRule
from assistant.features.help.values import Help
from assistant.features.history.values import Export, History, Reveal, ShowSecrets, Stats, Why
from assistant.features.linking.values import ForgetMe, JoinAccounts, Link, Unlink
from assistant.features.pools.values import Carry
from assistant.features.saved_rolls import ListSavedRolls
from assistant.features.sheets.values import ListSheets, RememberLevel, ShowLevel, ShowSheet
from assistant.features.turns.values import TurnOrder
from assistant.language.table.message import Message
from assistant.model.context import Context
from assistant.model.intent import Again, Consent, Intent, Undo
from assistant.model.requests import Correct

_WHEN: dict[Callable[[Context], bool], dict[str, Intent]] = {
    lambda _: True: {
        "help": Help(),
        "language": SetLanguage(),
        "options": SetOption(),
        "rules": OpenRule(),
        "gm_show": Gm("show"),
        "gm_claim": Gm("claim"),
        "tables": PickTable(),
        "history": History(),
        "stats": Stats(),
        "rigged": Stats(asks_if_rigged=True),
        "export": Export(),
        "export_log": Export("log"),
        "export_sheets": Export("sheets"),
        "forget_me": ForgetMe(),
        "forget_me_confirmed": ForgetMe(confirmed=True),
        "link": Link(),
        "unlink": Unlink(),
        "join": JoinAccounts(),
        "saved": ListSavedRolls(),
    },
    lambda context: context.is_gm: {
        "gm_resign": Gm("resign"),
        "gm_hand_over": Gm("hand_over"),
        "secrets": ShowSecrets(),
        "reveal": Reveal(),
    },
    lambda context: context.has_roll_in_view: {
        "why": Why(),
        "again": Again(),
        "unmodified": Correct(modifiers=()),
        "remember": RememberLevel(),
    },
    lambda context: context.has_sheet: {"sheet": ShowSheet(), "unload": Carry(0)},
    lambda context: context.is_gm or bool(context.characters): {
        "sheets": ListSheets(),
        "turns_start": TurnOrder("start"),
    },
    lambda context: context.is_gm or context.has_sheet or bool(context.saved_rolls or context.conditions): {
        "undo": Undo()
    },
    lambda context: bool(context.conditions): {
        "conditions": Condition("list"),
        "conditions_off": Condition("off"),
        "conditions_delete": Condition("delete"),
    },
    lambda context: context.turn_order_runs: {
        "turns": TurnOrder("show"),
        "next": TurnOrder("next"),
        "turns_end": TurnOrder("end"),
    },
}
_MEANINGS = {key: (intent, fits) for fits, intents in _WHEN.items() for key, intent in intents.items()}


def fixed_intent(key: str, message: Message, *, is_question: bool) -> Intent | None:
    match key:
        case "yes" | "no":
            # With nothing open, an addressed "tiro" is the start of a roll.
            is_open = message.commanded or message.context.awaits_answer
            is_open = is_open or (message.addressed and message.context.awaits_yes_or_no)
            return Consent(key == "yes") if is_open else None
        case "bare_yes" | "bare_no":
            is_heard = (message.addressed and message.context.awaits_answer) or message.context.awaits_yes_or_no
            return Consent(key == "bare_yes") if is_heard else None
        case "pass" if (message.addressed and message.context.awaits_answer) or message.context.awaits_yes_or_no:
            return Consent(False)
        case "pass" | "next_or_talk":
            in_turns = message.context.turn_order_runs or (message.addressed and key != "pass")
            return TurnOrder("next", may_be_talk=not message.addressed) if in_turns else None
        case "import" | "import_npc":
            return message.imported(npc=key == "import_npc") if message.addressed or message.file else None
        case "turns_called":
            # From a player, "roll initiative" is their own roll.
            return TurnOrder("start") if message.context.is_gm else None
        case "rigged" if not (is_question or message.addressed):
            return None  # A complaint, not a question.
    intent, fits = _MEANINGS[key]
    return intent if message.addressed or fits(message.context) else None


def only_looks(intent: Intent) -> bool:
    """Whether it changes nothing, so that a question may ask for it."""
    match intent:
        case Gm(action=action) | Condition(action=action) | TurnOrder(action=action):
            return action in ("show", "list")
        case SetLanguage(lang=None) | SetOption(option=None) | PickTable(choice=""):
            return True
    return isinstance(
        intent,
        Help | OpenRule | ShowSecrets | History | Why | Stats | ShowSheet | ShowLevel | ListSheets | ListSavedRolls,
    )
