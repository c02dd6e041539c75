"""What is due in a fight, with the buttons that answer it."""

from assistant.model.fights import Befell, BooksMovedOn, NoFoeLeft, Prompt, UpNext
from assistant.model.messages import Button
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, headed, pressable
from assistant.replies.state import state_name
from assistant.replies.writer import Wording, Writer, joined, later

_DUE = {
    "defense": later("*{name}* may defend."),
    "damage": later("*{name}* may roll the damage."),
    "death": later("☠️ *{name}* must roll HT to stay alive."),
    "knockdown": later("*{name}* must roll HT to stay up."),
    "major": later("A major wound: *{name}* must roll HT to stay up."),
    "consciousness": later("*{name}* must roll HT to stay conscious, unless they do nothing."),
    "stun": later("*{name}* is stunned and loses the turn, but may roll HT to recover."),
    "mental": later("*{name}* is stunned and loses the turn, but may roll IQ to recover."),
    "recovery": later("After a day of rest, *{name}* may roll HT to heal."),
}
_OPENING = {
    "consciousness": later("⏭ *{name}* is next, and first rolls to stay conscious."),
    "stun": later("⏭ *{name}* is next: stunned, and may only roll to recover."),
}
NO_DEFENSE = {
    "critical": later("A critical hit allows no defense."),
    "all_out": later("There is no defense after an All-Out Attack."),
    "unaware": later("Whoever is unaware has no defense."),
    "unconscious": later("The unconscious have no defense."),
}
_DEFENSES = {"parry": later("🛡 Parry"), "block": later("🛡 Block"), "dodge": later("💨 Dodge")}


def _prompt(result: Prompt, writer: Writer, speaker: str) -> Explanation:
    why = writer.say(NO_DEFENSE[result.reason]) if result.reason in NO_DEFENSE else []
    due = writer.say(_DUE.get(result.reason) or _DUE[result.kind], name=result.name)
    more = writer.plural("({count} more follows)", "({count} more follow)", result.more) if result.more else []
    return Explanation(joined([why, due, more], " "), _buttons(result, writer), is_urgent=True)


def _buttons(result: Prompt, writer: Writer) -> tuple[Button, ...]:
    name = result.name
    if result.kind == "damage":
        twice = writer.term("doubled")
        doubled = Button(writer.term("🌟 Critical: twice the dice"), writer.command(f"damage {name} {twice}"))
        plain = Button(writer.term("🩸 Damage"), writer.command(f"damage {name}"))
        return pressable([doubled, plain] if result.reason == "natural" else [plain])
    if result.kind != "defense":
        return pressable([Button(f"🎲 {writer.term('Roll')}: {name}", writer.command(f"resist {name}"))])
    buttons = [Button(writer.term(_DEFENSES[key]), writer.command(f"{key} {name}")) for key in result.defenses]
    if result.may_retreat and "dodge" in result.defenses:
        retreat = writer.term("retreating")
        buttons.append(Button(writer.term("↩️ Dodge and retreat"), writer.command(f"dodge {name} {retreat}")))
    return pressable([*buttons, Button(writer.term("No defense"), writer.command(f"take {name}"))])


def _up_next(result: UpNext, writer: Writer, speaker: str) -> Explanation:
    if not result.opens_with:
        return Explanation(writer.say("⏭ *{name}* is next.", name=result.name))
    roll = Button(f"🎲 {writer.term('Roll')}: {result.name}", writer.command(f"resist {result.name}"))
    return Explanation(writer.say(_OPENING[result.opens_with], name=result.name), pressable([roll]))


def _no_foe_left(result: NoFoeLeft, writer: Writer, speaker: str) -> Explanation:
    end = Button(writer.term("🏁 End the fight"), writer.term("/turns end"))
    return Explanation(writer.say("No foe is left standing."), (end,))


def befell_text(result: Befell, writer: Writer) -> Text:
    gained, lost = (", ".join(state_name(each, writer) for each in some) for some in (result.gained, result.lost))
    ended = writer.say("over: {states}", states=lost) if lost else []
    icon = "💀" if any(each.key == "dead" for each in result.gained) else "💫" if gained else "✨"
    return headed(icon, result.name, joined([[Span(gained, "bold")] if gained else [], ended], " · "))


def _befell(result: Befell, writer: Writer, speaker: str) -> Explanation:
    return Explanation(befell_text(result, writer))


def _moved_on(result: BooksMovedOn, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("⚠️ Much has changed since, so I left the sheets as they are. The GM can set them."))


WORDING = Wording(
    replies={Prompt: _prompt, UpNext: _up_next, NoFoeLeft: _no_foe_left, Befell: _befell, BooksMovedOn: _moved_on}
)
