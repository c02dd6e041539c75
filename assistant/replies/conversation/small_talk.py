"""Answers greetings and thanks, and owns up to what it does not know."""

from assistant.model.conversation_results import CourtesyReturned, NearTopic, NotUnderstood
from assistant.model.messages import Button
from assistant.replies.conversation.commands import help_button
from assistant.replies.explanation import Explanation, explain, pressable
from assistant.replies.voice import Voice, joined, later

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


@explain.register
def _courtesy(result: CourtesyReturned, voice: Voice, speaker: str) -> Explanation:
    if result.received.kind == "thanks":
        return Explanation(voice.say("You're welcome. Good luck with the dice!"))
    text = voice.say("Hello! Try `roll Lockpicking 9 in the dark -5`, or ask me about a rule.")
    return Explanation(text, (help_button(voice),))


@explain.register
def _not_understood(result: NotUnderstood, voice: Voice, speaker: str) -> Explanation:
    lines = [voice.say("I don't know: that is not among the rules and requests that I understand.")]
    titles = [_title(topic, voice) for topic in result.topics]
    if titles:
        lines.append(voice.say("The nearest topics in `/rule`: {topics}.", topics=voice.listing(titles)))
    if result.near in CLOSEST_EXAMPLES or not titles:
        example = voice.word(CLOSEST_EXAMPLES.get(result.near, CLOSEST_EXAMPLES["success_roll"]))
        lines.append(voice.say("Something that works: `{example}`", example=example))
    openers = (voice.word("/rule") + " " + topic.name for topic in result.topics)
    buttons = pressable(map(Button, titles, openers))
    return Explanation(joined(lines), (*buttons, help_button(voice)))


def _title(topic: NearTopic, voice: Voice) -> str:
    return topic.titles.get(voice.lang) or next(iter(topic.titles.values()))
