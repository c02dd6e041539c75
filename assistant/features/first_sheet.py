"""Leads a newcomer through a few questions to a sheet that rolls. The open question holds the draft."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeAlias

from msgspec.structs import replace

from assistant.feature import Feature
from assistant.features.sheets.block import read_block
from assistant.features.sheets.merging import merged
from assistant.features.sheets.values import WriteSheet
from assistant.language.forms import Match, bare
from assistant.language.frames import Candidate, Command, Frame, Pasted, Reading, SetPhrase
from assistant.language.phrase import Phrase
from assistant.language.scanner import scan
from assistant.language.skills import mixed, trait_key
from assistant.language.vocabulary import vocabulary
from assistant.limits import FIRST_SHEET_SECONDS
from assistant.model.intent import Intent
from assistant.model.messages import Button
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.sheet import EVERYWHERE, Sheet, Trait, Weapon
from assistant.play.exchange import Exchange
from assistant.play.rolling import ask
from assistant.replies.explanation import Explanation, headed
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.character import PRIMARY, level_of
from assistant.rules.skills import own_attribute
from assistant.rules.strength import strength_damage
from assistant.storage import characters, questions
from assistant.storage.questions import Pending

Choice: TypeAlias = Callable[[Sheet, str], Sheet]
"""From the draft and the choice's own name, the values to add."""

_KIND = "first_sheet"
_STEPS = ("name", "game", "build", "skills", "weapon", "armor")
_LONGEST_ANSWER = 5
_TRAINED, _PROFICIENCY = 1, 2
_DONE, _LATER, _HERE = later("Done"), later("Later"), later("Here")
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


class FirstSheet(Intent, frozen=True):
    answer: str = ""


class StepAsked(Result, frozen=True):
    intent = _KIND
    step: str
    draft: Sheet
    problem: str = ""

    def facts(self) -> dict[str, Any]:
        return {"step": self.step}


class Remarked(Result, frozen=True):
    intent = _KIND
    sentence: str


_MOVED = later("I have written to you in private, to make your character there.")
_PAUSED = later("I will keep your answers. Say `/create` to go on.")
_FINISHED = later("That is enough to play. Try `roll Perception`; anything on the sheet can be changed by saying so.")


def _build(scores: tuple[int, ...], d20: str) -> Choice:
    def values(draft: Sheet, name: str) -> Sheet:
        if draft.system == "gurps":
            return Sheet("", attributes=dict(zip(PRIMARY, scores, strict=True)))
        return read_block(d20, "en", "", said_d20=True).sheet

    return values


def _modifier(draft: Sheet, key: str) -> int:
    return next((trait.level for trait in draft.traits if trait.key == key), 0)


def _level(draft: Sheet, key: str) -> int:
    attribute = own_attribute(key) or "dx"
    if draft.system == "d20":
        return _modifier(draft, {"per": "wisdom", "will": "charisma"}.get(attribute, attribute)) + _PROFICIENCY
    return (level_of(attribute, draft.attributes) or 10) + _TRAINED


def _skill(draft: Sheet, name: str) -> Sheet:
    kind: Any = "bonus" if draft.system == "d20" else "skill"
    return Sheet("", draft.system, traits=(Trait(name, trait_key(name), _level(draft, trait_key(name)), kind=kind),))


def _weapon(base: Any, adds: int, harm: str, die: int) -> Choice:
    def values(draft: Sheet, name: str) -> Sheet:
        if draft.system == "d20":
            bonus = max(_modifier(draft, "st"), _modifier(draft, "dx"))
            return Sheet("", "d20", weapons=(Weapon(name, level=bonus + _PROFICIENCY, damage=f"1d{die}{bonus:+}"),))
        damage = strength_damage(min(max(level_of("st", draft.attributes) or 10, 1), 40), base)
        weapon = Weapon(name, level=_level(draft, trait_key(name)), damage=f"{damage and damage.plus(adds)} {harm}")
        return replace(_skill(draft, name), weapons=(weapon,))

    return values


def _armor(dr: int) -> Choice:
    def values(draft: Sheet, name: str) -> Sheet:
        if draft.system == "gurps":
            return Sheet("", armor={EVERYWHERE: (dr,)} if dr else {})
        return Sheet("", "d20", traits=(Trait("AC", "armor_class", 10 + dr + _modifier(draft, "dx")),))

    return values


_SKILLS = (
    later("Stealth"),
    later("Climbing"),
    later("Lockpicking"),
    later("Diplomacy"),
    later("First Aid"),
    later("Tracking"),
)
_CHOICES: dict[str, dict[str, Choice]] = {
    "name": {},
    "game": {"GURPS": lambda draft, name: Sheet(""), "d20": lambda draft, name: Sheet("", "d20")},
    "build": {
        later("Strong"): _build((13, 11, 9, 12), "Str 16, Dex 12, Con 14, Int 8, Wis 10, Cha 10, HP 12"),
        later("Nimble"): _build((10, 13, 10, 11), "Str 10, Dex 16, Con 12, Int 12, Wis 10, Cha 10, HP 9"),
        later("Clever"): _build((9, 10, 13, 11), "Str 8, Dex 12, Con 10, Int 16, Wis 14, Cha 10, HP 7"),
        later("A bit of everything"): _build((11, 11, 11, 11), "Str 12, Dex 12, Con 12, Int 12, Wis 12, Cha 12, HP 9"),
    },
    "skills": dict.fromkeys(_SKILLS, _skill),
    "weapon": {
        later("Broadsword"): _weapon("swing", 1, "cut", 8),
        later("Axe"): _weapon("swing", 2, "cut", 8),
        later("Knife"): _weapon("thrust", 0, "imp", 4),
        later("Bow"): _weapon("thrust", 1, "imp", 6),
        later("Nothing"): lambda draft, name: Sheet("", draft.system),
    },
    "armor": {later("Nothing"): _armor(0), later("Leather"): _armor(2), later("Mail"): _armor(4)},
}


@cache
def _words(lang: str) -> Writer:
    return Writer(lang)


def _go_on(intent: FirstSheet, exchange: Exchange) -> Result:
    exchange.require_person()
    earlier = questions.of_kind(exchange.db, exchange.person_id, _KIND)
    question = next((each for each in earlier if exchange.move_to(each.table_id)), None)
    step, draft = (
        (question.pending.answers[0], question.pending.draft or Sheet("")) if question else ("name", Sheet(""))
    )
    said = _meant(intent.answer, (_LATER, _HERE), exchange.lang)
    if question and said == _LATER:
        questions.set_aside(exchange.db, question)
        return Remarked(_PAUSED)
    if question:
        questions.close(exchange.db, question)
    problem = ""
    if intent.answer and not said:
        step, draft, problem = _answered(step, draft, intent.answer, exchange)
    if not step:
        exchange.also(Remarked(_FINISHED))
        return exchange.perform(WriteSheet(draft))
    ask(exchange, Pending(_KIND, secret=True, answers=(step,), draft=draft), wait=FIRST_SHEET_SECONDS)
    if not (exchange.incoming.private or intent.answer):
        exchange.confide(exchange.person_id, Remarked(_MOVED))
    return StepAsked(step, draft, problem)


def _meant(answer: str, names: Any, lang: str) -> str:
    return next((name for name in names if fold(answer) in (fold(name), fold(_words(lang).term(name)))), "")


def _answered(step: str, draft: Sheet, answer: str, exchange: Exchange) -> tuple[str, Sheet, str]:
    """The next step, or "" at the end; the draft; and what was wrong with the answer, if anything."""
    following = (*_STEPS, "")[_STEPS.index(step) + 1]
    if step == "name":
        name = _name_in(answer)
        if not fold(name) or characters.named(exchange.db, exchange.table_id, name):
            return step, draft, later("Someone at the table already has that name.") if fold(name) else _UNREAD
        systems = {each.sheet.system for each in characters.party(exchange.db, exchange.table_id)}
        return ("build", Sheet(name, systems.pop()), "") if len(systems) == 1 else (following, Sheet(name), "")
    if choice := _meant(answer, _CHOICES[step], exchange.lang):
        values = _CHOICES[step][choice](draft, _words(exchange.lang).term(choice))
        draft = replace(draft, system=values.system) if step == "game" else merged(draft, values)
        return step if step == "skills" else following, draft, ""
    if _meant(answer, [_DONE], exchange.lang) and step not in ("game", "build"):
        return following, draft, ""
    block = read_block(answer, exchange.lang, "", said_d20=draft.system == "d20")
    if step == "game" or not block.entries or block.unread or block.sheet.system != draft.system:
        return step, draft, _UNREAD
    draft = merged(draft, block.sheet)
    needed = set(PRIMARY) if draft.system == "gurps" else {"hp"}
    return following if step != "build" or needed <= draft.attributes.keys() else step, draft, ""


_UNREAD = later("I did not understand that.")


def _name_in(answer: str) -> str:
    tokens = scan(answer)
    lead, end = mixed("list", "name").longest(tokens, 0) if tokens else (None, 0)
    name = displayable(bare(answer[tokens[end - 1].end :] if lead else answer))
    return name.title() if name.islower() else name


def _question(result: StepAsked, writer: Writer, speaker: str) -> Explanation:
    step, draft = result.step, result.draft
    example = writer.term(_EXAMPLES[step][draft.system == "d20"]) if step in _EXAMPLES else ""
    held = [trait.name for trait in draft.traits if any(trait.name == writer.term(each) for each in _SKILLS)]
    labels = [label for label in map(writer.term, _CHOICES[step]) if step != "skills" or label not in held]
    labels += [writer.term(_DONE)] * (step == "skills") + [writer.term(_LATER)]
    text = writer.say(_QUESTIONS[step], name=draft.name, example=example)
    if step == "skills" and held:
        text = writer.say("So far: {skills}. Anything else?", skills=", ".join(held))
    lines = joined([writer.say(result.problem) if result.problem else [], text], " ")
    return Explanation(
        headed("✨", "", lines), tuple(Button(label, writer.command(f"create {label}")) for label in labels)
    )


def _remark(result: Remarked, writer: Writer, speaker: str) -> Explanation:
    private = Button(writer.term("Open the private chat"), writer.command("create"), private=True)
    here = Button(writer.term("Let's do it here"), writer.command(f"create {writer.term(_HERE)}"))
    name = speaker if result.sentence == _MOVED else ""
    return Explanation(headed("✨", name, writer.say(result.sentence)), (private, here) * (result.sentence == _MOVED))


def _free_answer(pasted: Pasted) -> Intent | None:
    """While a question is open, what is said to the assistant answers it, unless it asks or rolls."""
    if pasted.command or not pasted.addressed or pasted.context.open_question[:1] != (_KIND,) or "?" in pasted.text:
        return None
    tokens = scan(pasted.text)
    is_a_list = any(token.type == "NUMBER" for token in tokens) and pasted.context.open_question[1] != "name"
    if not tokens or (tokens[0].type == "DICE" and pasted.context.open_question[1] != "game"):
        return None
    is_a_roll = vocabulary(pasted.lang).tag(tokens[0].word) == "ROLL" and tokens[1:] and tokens[1].type != "NUMBER"
    if fold(pasted.text) in mixed("list", "enough").meanings:
        return FirstSheet(_LATER)
    return FirstSheet(pasted.text) if not is_a_roll and (is_a_list or len(tokens) <= _LONGEST_ANSWER) else None


def _wishes(phrase: Phrase) -> Iterator[Candidate]:
    if not phrase.holds("NUMBER", "CHARACTER") or phrase.has("newcomer"):
        used = phrase.marked("sheet_word", "newcomer") or phrase.chunks[:1]
        yield Candidate(_KIND, FirstSheet(), used, [f"sheet {phrase.context.has_sheet}"], command="create")


def _create(match: Match) -> Intent:
    return FirstSheet(match.rest())


FEATURE = Feature(
    reading=Reading(
        frames=[Frame(_KIND, "sheet_word | newcomer", _wishes, lambda table: table.is_in_play and not table.has_sheet)],
        forms={"create": _create},
        phrases={_KIND: SetPhrase(FirstSheet())},
        commands={"create": Command(later("/create"), alone=_KIND)},
        pasted=_free_answer,
    ),
    actions={FirstSheet: _go_on},
    follow_ups={_KIND: lambda pending, exchange: _go_on(FirstSheet(), exchange)},
    wordings=[Wording(replies={StepAsked: _question, Remarked: _remark})],
)
