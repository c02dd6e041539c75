"""The language, the options, the GM and the list of one's tables."""

from msgspec import structs

from assistant.features.gm.values import GmIs, LanguageSet, Options, Tables
from assistant.model.messages import Button
from assistant.model.text import Span
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import shortened
from assistant.replies.writer import Wording, Writer, joined, languages, later

_OPTIONS = {
    "no_sprint": (later("no sprint"), later("running is plain running, with no sprint bonus")),
    "no_hiking": (later("no hiking"), later("the hiking rules are not used")),
    "naturals": (later("naturals"), later("on a d20 a natural 20 succeeds and a natural 1 fails")),
    "pf_is_hp": (later("pf means hp"), later("“PF” on a GURPS sheet means hit points, not fatigue")),
    "relay": (later("relay"), later("ordinary talk is copied to the linked chats")),
}
_BUTTON_LABEL = 30


def _language_name(lang: str) -> str:
    """Each catalog translates the word as the name of its own language."""
    return Writer(lang).term("English")


def _language(result: LanguageSet, writer: Writer, speaker: str) -> Explanation:
    if result.lang:
        setting = writer.say("🌐 In this chat I speak *{language}*.", language=_language_name(result.lang))
    else:
        setting = writer.say("🌐 In this chat I answer each message in its own language.")
    command = writer.term("/language")
    choices = {lang: _language_name(lang) for lang in languages()} | {"auto": writer.term("Automatic")}
    del choices[result.lang or "auto"]
    buttons = tuple(Button(label, f"{command} {code}") for code, label in choices.items())
    typed = joined([[Span(button.text, "code")] for button in buttons], " · ")
    return Explanation(joined([setting, writer.say("To change: {commands}", commands=typed)]), buttons)


def _options(result: Options, writer: Writer, speaker: str) -> Explanation:
    states = {**structs.asdict(result.house), "relay": result.relay}
    if result.changed:
        name, meaning = (writer.term(term) for term in _OPTIONS[result.changed])
        if states[result.changed]:
            return Explanation(writer.say("⚙️ *{name}* is on: {meaning}.", name=name, meaning=meaning))
        return Explanation(writer.say("⚙️ *{name}* is off.", name=name))
    lines = [writer.say("⚙️ *Table options*")]
    buttons = []
    for option, on in states.items():
        name, meaning = (writer.term(term) for term in _OPTIONS[option])
        lines.append([Span("✅ " if on else "⬜ "), Span(name, "bold"), Span(f": {meaning}")])
        typed = " ".join((writer.term("/options"), name, "off" if on else "on"))
        buttons.append(Button(f"{'✅' if on else '⬜'} {name}", typed))
    lines.append(writer.say("To change one: `/options naturals on` or `/options naturals off`."))
    return Explanation(joined(lines), tuple(buttons))


def _gm(result: GmIs, writer: Writer, speaker: str) -> Explanation:
    if result.name is None:
        return Explanation(writer.say("🎬 This table has no GM. Whoever runs the game can say `I am the GM`."))
    if not result.changed:
        return Explanation(writer.say("🎬 The GM is *{name}*.", name=result.name or "?"))
    now = writer.say("🎬 *{name}* is now the GM.", name=result.name or "?")
    return Explanation(joined([now, writer.say("Secret rolls go to the GM's private chat with me: open it once.")]))


def _tables(result: Tables, writer: Writer, speaker: str) -> Explanation:
    if result.changed and not result.current:
        return Explanation(writer.say("🪑 This chat is a table of its own again."))
    if result.changed:
        sentence = later("🪑 This chat now acts on *{place}*. What you roll here is not shown there.")
        return Explanation(writer.say(sentence, place=result.places[result.current]))
    if len(result.places) == 1:
        return Explanation(writer.say("🪑 You have no other table yet. Speak to me once in a group, and it is listed."))
    places = [writer.term("This private chat"), *result.places[1:]]
    lines = [writer.say("🪑 *Which table does this chat act on?*")]
    buttons = []
    for index, place in enumerate(places):
        lines.append([Span(f"{index + 1}. {place}{' ✅' if index == result.current else ''}")])
        if index != result.current:
            buttons.append(Button(shortened(place, _BUTTON_LABEL), writer.term("/table") + f" {index + 1}"))
    return Explanation(joined([*lines, writer.say("Pick one by its number: `/table 2`.")]), tuple(buttons))


WORDING = Wording(replies={LanguageSet: _language, Options: _options, GmIs: _gm, Tables: _tables})
