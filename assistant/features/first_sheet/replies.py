"""Asks each step, with its choices as buttons."""

from assistant.features.first_sheet.answers import has_skills
from assistant.features.first_sheet.choices import CHOICES, D20_SKILLS, SKILLS, WITHOUT_A_BUTTON
from assistant.features.first_sheet.values import (
    DONE,
    HERE,
    LATER,
    MOVED,
    ONLY_HIT_POINTS,
    UNFINISHED,
    Remarked,
    StepAsked,
    ToBring,
)
from assistant.model.messages import Button
from assistant.model.sheet import Sheet
from assistant.replies.explanation import Explanation, headed
from assistant.replies.writer import Wording, Writer, joined, later

_QUESTIONS = {
    "name": later("Let's make your character, in a few questions. What is their name?"),
    "game": later("Which game do you play? If you do not know, ask the GM."),
    "build": later("What is *{name}* like? Pick one, or write your own numbers, as in `{example}`."),
    "skills": later("What can *{name}* do? Tap a few and then Done, or write your own, as in `{example}`."),
    "weapon": later("What does *{name}* fight with? Pick one, or write it, as in `{example}`."),
    "armor": later("What armor does *{name}* wear? Pick one, or write it, as in `{example}`."),
}
_EXAMPLES = {
    "build": (later("ST 11, DX 13, IQ 12, HT 10"), later("Str 14, Dex 12, Con 13, HP 11")),
    "skills": (later("Riding 12, Cooking 11"), later("Athletics +4, Arcana +2")),
    "weapon": (later("Spear 12 1d+2 impaling"), later("Spear +4 1d6+2")),
    "armor": (later("DR 3"), later("AC 15")),
}


def _question(result: StepAsked, writer: Writer, speaker: str) -> Explanation:
    step, draft = result.step, result.draft
    if result.problem == ONLY_HIT_POINTS:
        return Explanation(headed("✨", "", writer.say(ONLY_HIT_POINTS)))
    example = writer.term(_EXAMPLES[step][draft.system == "d20"]) if step in _EXAMPLES else ""
    held = [trait.name for trait in draft.traits if has_skills(Sheet("", traits=(trait,), weapons=draft.weapons))]
    choices = (D20_SKILLS if draft.system == "d20" else SKILLS) if step == "skills" else CHOICES[step]
    offered = [writer.term(each) for each in choices if each not in WITHOUT_A_BUTTON]
    labels = [label for label in offered if step != "skills" or label not in held]
    labels += [writer.term(DONE)] * (step == "skills") + [writer.term(LATER)]
    text = writer.say(_QUESTIONS[step], name=draft.name, example=example)
    if step == "skills" and held:
        text = writer.say("So far: {skills}. Anything else?", skills=", ".join(held))
    lines = joined([writer.say(result.problem) if result.problem else [], text], " ")
    return Explanation(
        headed("✨", "", lines), tuple(Button(label, writer.command(f"create {label}")) for label in labels)
    )


def _remark(result: Remarked, writer: Writer, speaker: str) -> Explanation:
    private = Button(writer.term("Open the private chat"), writer.command("create"), private=True)
    here = Button(writer.term("Let's do it here"), writer.command(f"create {writer.term(HERE)}"))
    if result.sentence == UNFINISHED:
        return Explanation(headed("✨", "", writer.say(result.sentence)), () if result.in_private else (private,))
    name = speaker if result.sentence == MOVED else ""
    return Explanation(headed("✨", name, writer.say(result.sentence)), (private, here) * (result.sentence == MOVED))


def _to_bring(result: ToBring, writer: Writer, speaker: str) -> Explanation:
    command = writer.command(f"switch {result.name}")
    return Explanation(writer.say("To play it with your group, write `{command}` there.", command=command))


WORDING = Wording(replies={ToBring: _to_bring, StepAsked: _question, Remarked: _remark})
