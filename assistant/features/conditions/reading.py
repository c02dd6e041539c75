"""Reads conditions that are defined, set for the scene or lifted."""

from collections.abc import Iterator
from itertools import chain, dropwhile, groupby
from typing import Any, cast

from msgspec.structs import replace

from assistant.features.conditions.values import Condition
from assistant.features.pools.values import Together
from assistant.language.evidence import bucket
from assistant.language.forms import Match
from assistant.language.frames import Candidate, Command, Frame, Reading, SetPhrase, plain_frame
from assistant.language.phrase import LINKS, Phrase
from assistant.language.scanner import Token
from assistant.language.skills import mixed, trait_key
from assistant.language.slots.lists import is_known_trait
from assistant.model.context import Context
from assistant.model.intent import Intent, Unclear
from assistant.model.names import fold
from assistant.replies.writer import later

_LONGEST_NAME = 3
_OWN_WORDS = (
    "condition_word",
    "scene_word",
    "switch_on",
    "new_npc",
    "everyone",
    "interjection",
    "write",
    "gives",
    "named",
)


def _synonyms(name: str) -> tuple[str, ...]:
    kinds, folded = mixed("synonyms").meanings, fold(name)
    return tuple(other for other, kind in kinds.items() if kind == kinds.get(folded) and other != folded)


def _condition(match: Match) -> Intent | None:
    name, value = match.name("NAME"), match.signed_number()
    switch: Any = match.value("SWITCH", "STATE") or (
        "on" if match.has("SCENE", "LIMIT") or match.command == "scene" else None
    )
    if (switch is None and value is None) or (switch == "off" and value is not None):
        return None
    words = match.tagged.words
    runs_on = any(word in words.common or words.tag(word) not in ("", "OF", "SKILL") for word in fold(name).split()[1:])
    if (
        runs_on
        and match.has("NEW", "SET", "ADD")
        and match.has("CONDITION")
        and fold(name) not in match.context.conditions
    ):
        return None  # The name runs on into the sentence, and the scorer finds where it ends.
    is_new = (match.has("CONDITION") and (match.addressed or match.has("SIGN"))) or (
        match.has("SIGN") and not is_known_trait(name, match.context) and (match.addressed or match.context.is_gm)
    )
    if not (match.command or fold(name) in match.context.conditions or is_new):
        return None
    if isinstance(value, float):
        return Unclear("fraction", match.name("NUMBER"))
    if value and not match.has("SIGN"):
        return Unclear("modifier_sign", f"{name} {value}") if match.addressed else None
    return Condition(switch or "define", name, value, () if value is None else _synonyms(name), _scope(match))


def _scope(match: Match) -> tuple[str, ...]:
    """ "solo vista e attacchi", "only Climbing, Swimming"."""
    parts = groupby(
        match.text_tokens(), lambda token: token.type == "WORD" and token.word not in mixed("list", "and").meanings
    )
    names = (
        [token.word for token in words if match.tagged.words.tag(token.word) not in ("ARTICLE", "UNDER", "AT", "PREP")]
        for is_a_name, words in parts
        if is_a_name
    )
    return tuple(trait_key(" ".join(name)) for name in names if name)


def _remove_condition(match: Match) -> Intent | None:
    name, context = match.name("WHO"), match.context
    if not (fold(name) in context.conditions or (match.addressed and match.has("CONDITION"))):
        return None
    # From a player, "togli il buio" is about their own roll.
    is_a_correction = not match.command and context.has_gm and not context.is_gm and context.has_roll_in_view
    return None if is_a_correction else Condition("delete" if match.is_for_good else "off", name)


def _scene(phrase: Phrase) -> Iterator[Candidate]:
    values, known = [each for each in phrase.of("MODIFIER") if isinstance(each.value, int)], phrase.marked("condition")
    context, cues = phrase.context, phrase.marked("condition_word", "scene_word")
    for start, end in phrase.cues.get("condition", ())[:_LONGEST_NAME]:
        name, words = phrase.text[start:end], [chunk for chunk in known if chunk.end > start and chunk.start < end]
        traits = [f"is on {context.is_on_scene(name)}", f"valued {bool(values)}"]
        if words:
            yield Candidate(
                "scene.on",
                Condition("on", name),
                [*words, *cues, *phrase.marked("switch_on")],
                traits,
                command=f"scene {name}",
            )
            yield Candidate("scene.off", Condition("off", name), [*words, *cues, *phrase.marked("switch_off")], traits)
    if len(values) == 1 and not phrase.marks(phrase.after(values[0]), "money", "goods", "experience"):
        for words in _names(phrase, values[0]):
            name = phrase.quote(*words)
            # Overheard, "l'anello dà +1" is about a ring.
            if not (phrase.addressed or cues or known or phrase.has("named") or _synonyms(name)):
                continue
            traits = [
                f"common {bool(_synonyms(name))}",
                f"known {fold(name) in context.conditions}",
                f"words {len(words)}",
            ]
            traits += [f"from value {bucket(abs(words[-1].at - values[0].at))}", f"name {words[0].type}"]
            define = Condition("define", name, values[0].value, _synonyms(name))
            yield Candidate(
                "scene.new.define",
                define,
                [*words, *values, *cues],
                traits,
                command=f"condition {name} {values[0].value:+}",
            )
            yield Candidate("scene.new.on", replace(define, action="on"), [*words, *values, *cues], traits)
    if len(spans := phrase.cues.get("condition", ())) > 1 and not values:
        for action, cue in (("on", "switch_on"), ("off", "switch_off")):
            each = tuple(
                Condition(cast(Any, action), phrase.text[start:end]) for start, end in spans[: _LONGEST_NAME + 1]
            )
            yield Candidate(
                f"scene.{action}.several",
                Together(each),
                [*known, *cues, *phrase.marked(cue)],
                [f"joined {phrase.holds('AND')}"],
            )
    if 1 < len(values) <= _LONGEST_NAME + 1 and all(names := [_name_before(phrase, value) for value in values]):
        several = (
            Condition("define", phrase.quote(*name), value.value, _synonyms(phrase.quote(*name)))
            for name, value in zip(names, values, strict=True)
        )
        yield Candidate("scene.new.several", Together(tuple(several)), [*values, *chain(*names), *cues])
    if not known and phrase.has("switch_off") and cues:
        yield Candidate("scene.clear", Condition("off"), [*cues, *phrase.marked("switch_off")])


def _names(phrase: Phrase, value: Token) -> list[list[Token]]:
    """The runs of plain words nearest to the value, whole or by their first word."""

    def is_plain(chunk: Token) -> bool:
        is_grammar = chunk.word in phrase.words.common and not _synonyms(chunk.word)
        return chunk.type in ("WORD", "OF") and not (is_grammar or phrase.marks(chunk, *_OWN_WORDS, "money", "pool"))

    runs = [list(run) for plain, run in groupby(phrase.chunks, is_plain) if plain]
    runs = [list(dropwhile(lambda chunk: chunk.type == "OF", run)) for run in runs]
    nearest = sorted(filter(None, runs), key=lambda run: abs(run[-1].at - value.at))[:_LONGEST_NAME]
    parts = [
        part
        for run in nearest
        for part in (run, run[:1], run[-1:])
        if len(part) <= _LONGEST_NAME and part[-1].type != "OF"
    ]
    return list({(part[0].at, len(part)): part for part in parts}.values())


def _name_before(phrase: Phrase, value: Token) -> list[Token]:
    return next((name for name in _names(phrase, value) if phrase.after(name[-1], LINKS) is value), [])


def _is_directed(table: Context) -> bool:
    return table.is_gm or (not table.has_gm and bool(table.conditions))


def _has_any(table: Context) -> bool:
    return bool(table.conditions)


READING = Reading(
    frames=[
        Frame(
            "scene",
            "condition | condition_word MODIFIER | scene_word MODIFIER | gives MODIFIER | write MODIFIER "
            "| named MODIFIER | switch_off condition_word | switch_off scene_word",
            _scene,
            _is_directed,
        ),
        plain_frame(
            "look.conditions", "condition_word | conditions | condition", Condition("list"), "conditions", _has_any
        ),
    ],
    forms={"condition": _condition, "remove_condition": _remove_condition},
    phrases={
        "conditions": SetPhrase(Condition("list"), _has_any),
        "conditions_off": SetPhrase(Condition("off"), _has_any),
        "conditions_delete": SetPhrase(Condition("delete"), _has_any),
    },
    commands={
        "conditions": Command(later("/conditions"), alone="conditions"),
        "condition": Command(later("/condition dark -5"), alone="conditions"),
        "scene": Command(later("/scene dark -5"), alone="conditions"),
    },
)
