"""Shows rule cards, and owns up to what no card covers."""

from collections.abc import Iterable

from assistant.features.handbook.games import FIFTH_EDITION
from assistant.features.handbook.values import (
    CardChanged,
    CardRefused,
    CardShown,
    CardsListed,
    NearTopic,
    NotUnderstood,
    OwnCardShown,
)
from assistant.features.help.commands import help_button
from assistant.limits import NAME_CHARACTERS, OWN_CARD_CHARACTERS, OWN_CARDS
from assistant.model.messages import Button
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, pressable
from assistant.replies.questions import offers
from assistant.replies.writer import Wording, Writer, joined, later

_CHANGES = {
    "added": later("🏠 Rule *{title}* added. Ask about it, or open it with `/rule {title}`."),
    "replaced": later("🏠 Rule *{title}* rewritten. It used to say: _{earlier}_"),
    "removed": later("🏠 Rule *{title}* removed. It said: _{earlier}_"),
}
_REFUSALS = {
    "incomplete": later("A rule needs a title and a text, as in `new rule Luck: one reroll each evening`."),
    "long_title": later("A rule's title can have {title_limit} characters at most. Put the rest after the colon."),
    "long_body": later("A rule can have {body_limit} characters at most. Split it into two rules."),
    "too_many": later("A table can have {card_limit} rules of its own at most. Remove one first."),
    "no_such_card": later("This table has no rule of its own called *{title}*. `/rule` lists them."),
}
CLOSEST_EXAMPLES = {
    "success_roll": later("roll Lockpicking 9 in the dark -5"),
    "dice": later("roll 2d6+3"),
    "d20_check": later("d20+5 vs DC 15"),
    "quick_contest": later("quick contest DX 12 vs DX 14"),
    "regular_contest": later("regular contest ST 13 vs ST 11"),
    "attempts": later("retry Lockpicking 9 up to 5 times"),
    "odds": later("what are my odds with 12 at -3?"),
    "climb": later("I climb a 10 m stone wall with Climbing 12"),
    "run": later("how fast do I sprint with Move 6?"),
    "hike": later("how many km a day in a swamp with Move 5?"),
    "swim": later("how fast do I swim with Move 5?"),
    "jump": later("can I jump 3 m with Move 6?"),
    "throw": later("how far can I throw 5 kg with ST 10?"),
    "lift": later("how much can I lift with ST 12?"),
    "multiply": later("what do x2 and x3 make?"),
    "fall": later("damage from a 10 m fall with 12 HP?"),
    "encumbrance": later("encumbrance with 30 kg and ST 11?"),
    "sheet": later("sheet Mirtilla: ST 11, DX 13, Stealth 12"),
}


def _card(result: CardShown, writer: Writer, speaker: str) -> Explanation:
    card = result.texts[writer.lang]
    name = card.rule if card.title == card.rule else f"{card.rule} › {card.title}"
    worked = f"{result.whose} · {card.worked}" if result.whose else card.worked
    lines = [
        writer.say("This is a GURPS rule: it does not apply to d20 sheets.") if result.is_foreign else [],
        *([[Span(worked)]] if card.worked else []),
        [Span(card.answer)],
        writer.say("🏠 *{name}*, as this table plays it", name=name)
        if result.house_rule
        else writer.say("📖 *{name}*", name=name),
        writer.say("The usual 5e rule: the GM decides, and applying it is up to you.")
        if result.topic in FIFTH_EDITION
        else [],
        writer.say("Try: `{example}`", example=card.example)
        if card.example and not (card.worked or result.is_foreign)
        else [],
    ]
    return Explanation(joined(lines), _buttons(card.related, writer))


def _own_card(result: OwnCardShown, writer: Writer, speaker: str) -> Explanation:
    lines = [[Span(result.card.body)], writer.say("🏠 *{name}*, a rule of this table", name=result.card.title)]
    return Explanation(joined(lines), _buttons([result.usual[writer.lang]] if result.usual else [], writer))


def _list(result: CardsListed, writer: Writer, speaker: str) -> Explanation:
    topics = result.topics[writer.lang]
    paragraphs = [
        writer.say("📖 *Rules*: {titles}", titles=" · ".join(topics)),
        writer.say("🏠 *This table's rules*: {titles}", titles=" · ".join(result.own)) if result.own else [],
        writer.say("Open one, as in `/rule Climbing`, or just ask: `can I try again after failing?`"),
    ]
    return Explanation(joined(paragraphs, "\n\n"))


def _buttons(titles: Iterable[str], writer: Writer) -> tuple[Button, ...]:
    command = writer.term("/rule")
    return tuple(Button(title, f"{command} {title}") for title in titles)


def _changed(result: CardChanged, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say(_CHANGES[result.change], title=result.title, earlier=result.earlier))


def _refused(result: CardRefused, writer: Writer, speaker: str) -> Explanation:
    limits = {"title_limit": NAME_CHARACTERS, "body_limit": OWN_CARD_CHARACTERS, "card_limit": OWN_CARDS}
    return Explanation(writer.say(_REFUSALS[result.reason], title=result.title, **limits))


def _not_understood(result: NotUnderstood, writer: Writer, speaker: str) -> Explanation:
    if result.asks_a_price:
        sentence = later(
            "Point costs are in the book, and the GM has the last word. "
            "Then tell me, as in `/points spend 2 on Stealth`."
        )
        return Explanation(writer.say(sentence))
    lines = [
        writer.say("I did not understand, and have changed nothing. Try other words, one thing at a time.")
        if result.is_an_order
        else writer.say("I don't know: that is not among the rules and requests that I understand.")
    ]
    titles = [_title(topic, writer) for topic in result.topics]
    if result.knows_only_gurps:
        lines = [
            writer.say("I don't know the d20 rule for that. The one I found, *{title}*, is for GURPS.", title=titles[0])
        ]
    elif titles:
        lines.append(writer.say("The nearest topics in `/rule`: {topics}.", topics=writer.listing(titles)))
    nearest = pressable(offers(result.options, writer))
    if nearest:
        lines.append(
            writer.say(
                "Did you mean one of these? {requests}",
                requests=joined(([Span(each.text, "code")] for each in nearest), " · "),
            )
        )
    elif result.near in CLOSEST_EXAMPLES:
        example = writer.term(CLOSEST_EXAMPLES[result.near])
        lines.append(writer.say("Something that works: `{example}`", example=example))
    if result.invites_a_ruling:
        lines.append(writer.say("The GM can make it a rule of this table by sending /addrule and the answer."))
    openers = (writer.term("/rule") + " " + topic.name for topic in result.topics)
    buttons = pressable(map(Button, titles, openers))
    return Explanation(joined(lines), (*nearest, *buttons, help_button(writer)))


def _title(topic: NearTopic, writer: Writer) -> str:
    return topic.titles.get(writer.lang) or next(iter(topic.titles.values()))


WORDING = Wording(
    replies={
        CardShown: _card,
        OwnCardShown: _own_card,
        CardsListed: _list,
        CardChanged: _changed,
        CardRefused: _refused,
        NotUnderstood: _not_understood,
    }
)
