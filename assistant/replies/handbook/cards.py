"""A card: the answer first, then the rule's name and a phrase to try."""

from collections.abc import Iterable

from assistant.model.handbook_results import CardShown, CardsListed, OwnCardShown
from assistant.model.messages import Button
from assistant.model.text import Span
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, joined


@explain.register
def _card(result: CardShown, voice: Voice, speaker: str) -> Explanation:
    card = result.texts[voice.lang]
    name = card.rule if card.title == card.rule else f"{card.rule} › {card.title}"
    lines = [
        [Span(card.answer)],
        voice.say("🏠 *{name}*, as this table plays it", name=name)
        if result.house_rule
        else voice.say("📖 *{name}*", name=name),
        voice.say("Try: `{example}`", example=card.example),
    ]
    return Explanation(joined(lines), _buttons(card.related, voice))


@explain.register
def _own_card(result: OwnCardShown, voice: Voice, speaker: str) -> Explanation:
    lines = [[Span(result.card.body)], voice.say("🏠 *{name}*, a rule of this table", name=result.card.title)]
    return Explanation(joined(lines), _buttons([result.usual[voice.lang]] if result.usual else [], voice))


@explain.register
def _list(result: CardsListed, voice: Voice, speaker: str) -> Explanation:
    topics = result.topics[voice.lang]
    paragraphs = [
        voice.say("📖 *Rules*: {titles}", titles=" · ".join(topics)),
        voice.say("🏠 *This table's rules*: {titles}", titles=" · ".join(result.own)) if result.own else [],
        voice.say("Open one, as in `/rule Climbing`, or just ask: `can I try again after failing?`"),
    ]
    return Explanation(joined(paragraphs, "\n\n"))


def _buttons(titles: Iterable[str], voice: Voice) -> tuple[Button, ...]:
    command = voice.word("/rule")
    return tuple(Button(title, f"{command} {title}") for title in titles)
