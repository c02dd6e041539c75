"""Questions about a level that a sheet leaves in doubt, and offers that follow a roll."""

from assistant.model.character_results import DamageOffered, LevelAsked, LevelOffered
from assistant.model.messages import Button
from assistant.model.text import Text, plain_text
from assistant.replies.characters.lists import LIST_ROOM, fitted
from assistant.replies.characters.sheets import damage_text, values_text
from assistant.replies.explanation import Explanation, explain, pressable
from assistant.replies.fitting import clipped_name
from assistant.replies.game.account import Account, account
from assistant.replies.game.names import asked_name
from assistant.replies.voice import Voice, joined, signed

_MOST_BUTTONS = 6


@account.register
def _doubt(result: LevelAsked, voice: Voice) -> Account:
    return Account("❓", _question(result, voice))


@explain.register
def _ask(result: LevelAsked, voice: Voice, speaker: str) -> Explanation:
    if result.cause == "hyphen":
        answers = [(answer, answer) for answer in _hyphen_readings(result)]
    else:
        answers = [(f"{clipped_name(name)} {level}", str(level)) for name, level in result.choices[:_MOST_BUTTONS]]
    if result.default is not None:
        answers.append((plain_text(voice.say("Default {level}", level=result.default)), str(result.default)))
    return Explanation(_doubt(result, voice).text(result.who), tuple(Button(*answer) for answer in answers))


@explain.register
def _level_offer(result: LevelOffered, voice: Voice, speaker: str) -> Explanation:
    text = voice.say("💾 Shall I keep {values} for next time? `/remember`", values=values_text(result.values, voice))
    return Explanation(text, (Button(voice.word("💾 Remember"), voice.word("/remember")),))


@explain.register
def _damage_offer(result: DamageOffered, voice: Voice, speaker: str) -> Explanation:
    weapons = result.weapons[:_MOST_BUTTONS]
    damages = [f"{clipped_name(weapon.title)} {damage_text(weapon, voice)}" for weapon in weapons]
    buttons = pressable(
        Button(f"⚔️ {damage_text(weapon, voice)}", plain_text(voice.say("roll damage {weapon}", weapon=weapon.title)))
        for weapon in dict.fromkeys(weapons)
    )
    return Explanation(voice.say("⚔️ Damage: {damage}", damage=fitted(damages, voice, LIST_ROOM // 3)), buttons)


def _question(result: LevelAsked, voice: Voice) -> Text:
    name = asked_name(result.name, voice)
    if result.cause == "no_default":
        return voice.say(
            "*{name}* is not on the sheet and has no default. If it was learned, at what level?", name=name
        )
    if result.cause == "no_bonus":
        return voice.say("*{name}* is not on the sheet. What is the bonus? A number is enough.", name=name)
    if result.cause == "d20_sheet":
        return voice.say(
            "This takes 3d6 against a GURPS level, and that is a d20 sheet. Give me a level for *{name}*, "
            "or roll it the d20 way, as in `d20+3`.",
            name=name,
        )
    if result.cause == "hyphen":
        level, penalty = _hyphen_readings(result)
        return voice.say(
            "The sheet has *{name}* at {known}. Answer `{level}` if that is the level, or `{penalty}` for a penalty.",
            name=name,
            known=result.choices[0][1],
            level=level,
            penalty=penalty,
        )
    choices = fitted([f"{clipped_name(title)} {level}" for title, level in result.choices], voice)
    if result.cause == "near":
        asked = voice.say(
            "*{name}* is not on the sheet, which has {choices}. Answer with the level to use.",
            name=name,
            choices=choices,
        )
        default = [] if result.default is None else voice.say("Its default is {level}.", level=result.default)
        return joined([asked, default], " ")
    return voice.say("Which *{name}*? The sheet has {choices}. Answer with the level.", name=name, choices=choices)


def _hyphen_readings(result: LevelAsked) -> tuple[str, str]:
    return str(result.written), f"{result.choices[0][1]} {signed(-result.written)}"
