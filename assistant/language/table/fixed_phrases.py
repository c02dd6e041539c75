"""What each phrase with no variable part means, and when it counts without being addressed to the assistant."""

from collections.abc import Callable

from assistant.language.table.message import Message
from assistant.model import campaign_intents as campaign
from assistant.model import character_intents as characters
from assistant.model.context import Context
from assistant.model.intent import Intent

_WHEN: dict[Callable[[Context], bool], dict[str, Intent]] = {
    lambda _: True: {
        "help": campaign.Help(),
        "language": campaign.SetLanguage(),
        "options": campaign.SetOption(),
        "rules": campaign.OpenRule(),
        "gm_show": campaign.Gm("show"),
        "gm_claim": campaign.Gm("claim"),
        "tables": campaign.PickTable(),
        "history": campaign.History(),
        "stats": campaign.Stats(),
        "rigged": campaign.Stats(asks_if_rigged=True),
        "export": campaign.Export(),
        "export_log": campaign.Export("log"),
        "export_sheets": campaign.Export("sheets"),
        "forget_me": campaign.ForgetMe(),
        "forget_me_confirmed": campaign.ForgetMe(confirmed=True),
        "link": campaign.Link(),
        "unlink": campaign.Unlink(),
        "join": campaign.JoinAccounts(),
        "saved": characters.ListSavedRolls(),
    },
    lambda context: context.is_gm: {
        "gm_resign": campaign.Gm("resign"),
        "gm_hand_over": campaign.Gm("hand_over"),
        "secrets": campaign.ShowSecrets(),
        "reveal": campaign.Reveal(),
    },
    lambda context: context.has_roll_in_view: {
        "why": campaign.Why(),
        "again": campaign.Again(),
        "unmodified": campaign.Correct(modifiers=()),
        "remember": characters.RememberLevel(),
    },
    lambda context: context.has_sheet: {"sheet": characters.ShowSheet(), "unload": characters.Carry(0)},
    lambda context: context.is_gm or bool(context.characters): {
        "sheets": characters.ListSheets(),
        "turns_start": characters.TurnOrder("start"),
    },
    lambda context: context.is_gm or context.has_sheet or bool(context.saved_rolls or context.conditions): {
        "undo": characters.Undo()
    },
    lambda context: bool(context.conditions): {
        "conditions": characters.Condition("list"),
        "conditions_off": characters.Condition("off"),
        "conditions_delete": characters.Condition("delete"),
    },
    lambda context: context.turn_order_runs: {
        "turns": characters.TurnOrder("show"),
        "next": characters.TurnOrder("next"),
        "turns_end": characters.TurnOrder("end"),
    },
}
_MEANINGS = {key: (intent, fits) for fits, intents in _WHEN.items() for key, intent in intents.items()}


def fixed_intent(key: str, message: Message, *, is_question: bool) -> Intent | None:
    match key:
        case "yes" | "no":
            # With nothing open, an addressed "tiro" is the start of a roll.
            is_open = message.commanded or message.context.awaits_answer
            is_open = is_open or (message.addressed and message.context.awaits_yes_or_no)
            return campaign.Consent(key == "yes") if is_open else None
        case "bare_yes" | "bare_no":
            is_heard = (message.addressed and message.context.awaits_answer) or message.context.awaits_yes_or_no
            return campaign.Consent(key == "bare_yes") if is_heard else None
        case "pass" if (message.addressed and message.context.awaits_answer) or message.context.awaits_yes_or_no:
            return campaign.Consent(False)
        case "pass" | "next_or_talk":
            in_turns = message.context.turn_order_runs or (message.addressed and key != "pass")
            return characters.TurnOrder("next", may_be_talk=not message.addressed) if in_turns else None
        case "import" | "import_npc":
            return message.imported(npc=key == "import_npc") if message.addressed or message.file else None
        case "turns_called":
            # From a player, "roll initiative" is their own roll.
            return characters.TurnOrder("start") if message.context.is_gm else None
        case "rigged" if not (is_question or message.addressed):
            return None  # A complaint, not a question.
    intent, fits = _MEANINGS[key]
    return intent if message.addressed or fits(message.context) else None


def only_looks(intent: Intent) -> bool:
    """Whether it changes nothing, so that a question may ask for it."""
    match intent:
        case campaign.Gm(action=action) | characters.Condition(action=action) | characters.TurnOrder(action=action):
            return action in ("show", "list")
        case campaign.SetLanguage(lang=None) | campaign.SetOption(option=None) | campaign.PickTable(choice=""):
            return True
    return isinstance(
        intent,
        campaign.Help
        | campaign.OpenRule
        | campaign.ShowSecrets
        | campaign.History
        | campaign.Why
        | campaign.Stats
        | characters.ShowSheet
        | characters.ShowLevel
        | characters.ListSheets
        | characters.ListSavedRolls,
    )
