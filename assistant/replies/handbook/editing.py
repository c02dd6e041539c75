"""What a GM reads after changing the table's own cards."""

from assistant.model.handbook_results import CardChanged, CardRefused
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, later
from assistant.rules.limits import NAME_CHARACTERS, OWN_CARD_CHARACTERS, OWN_CARDS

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


@explain.register
def _changed(result: CardChanged, voice: Voice, speaker: str) -> Explanation:
    return Explanation(voice.say(_CHANGES[result.change], title=result.title, earlier=result.earlier))


@explain.register
def _refused(result: CardRefused, voice: Voice, speaker: str) -> Explanation:
    limits = {"title_limit": NAME_CHARACTERS, "body_limit": OWN_CARD_CHARACTERS, "card_limit": OWN_CARDS}
    return Explanation(voice.say(_REFUSALS[result.reason], title=result.title, **limits))
