"""Reads the physical feats and the look-ups that go with them."""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec.structs import replace

from assistant.features.feats.values import Climb, Encumbrance, Fall, Hike, Jump, Lift, Run, StrengthDamage, Swim, Throw
from assistant.language.game.phrase import Phrase
from assistant.language.game.read.measures import Measures
from assistant.language.game.read.modifiers import names_a_condition, read_modifiers
from assistant.model.requests import Body

AnyFeat: TypeAlias = Climb | Run | Hike | Swim | Jump | Throw | Lift | Fall | Encumbrance | StrengthDamage

_DAY = 86400
_KILOMETRE = 1000


def read_feat(phrase: Phrase, name: str, *, played: bool) -> AnyFeat:
    measures = Measures(phrase)
    feat = _READERS[name](phrase, measures)
    measures.finish()
    numbers = {chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MEASURE", "SKILL", "STAT")}
    modifiers, notes = read_modifiers(phrase, numbers)
    # The feat's own words are no notes; only a condition that the table knows is.
    conditions = [note for note in notes if names_a_condition(phrase, note)]
    return replace(feat, modifiers=modifiers, notes=tuple(conditions), played=played)


def _mover(phrase: Phrase, measures: Measures, skill: str = "") -> Body:
    """Someone who moves: any weight mentioned is their load."""
    body = measures.body(skill)
    load = measures.measure("weight")
    return replace(body, load=load, wounded=phrase.has("wounded"), exhausted=phrase.has("exhausted"))


def _with_move(body: Body, measures: Measures) -> Body:
    if body.move is not None:
        return body
    move = measures.stat("speed") or measures.unnamed()
    return body if move is None or move != int(move) else replace(body, move=int(move))


def _climb(phrase: Phrase, measures: Measures) -> Climb:
    surface: Any = phrase.choice("surface")
    if phrase.has("down") and surface in ("ladder_up", "rope_up"):
        surface = "ladder_down" if surface == "ladder_up" else "rope_down_gear" if phrase.has("gear") else "rope_down"
    elif phrase.has("down") and phrase.has("roped"):
        surface = "rope_down_gear" if phrase.has("gear") else "rope_down"
    on_rope = str(surface).startswith("rope")
    rope = None if on_rope else measures.stat("rope", "length")
    return Climb(
        body=_mover(phrase, measures, "climbing"),
        surface=surface,
        height=measures.measure("length"),
        seconds=measures.measure("time"),
        combat_speed=phrase.has("combat_speed"),
        roped=not on_rope and (rope is not None or phrase.has("roped")) and not phrase.has("unroped"),
        rope_length=rope,
    )


def _run(phrase: Phrase, measures: Measures) -> Run:
    sprints = any(
        not phrase.has_between(start - len("senza lo "), start, "negation")
        for start, _ in phrase.cues.get("sprint", ())
    )
    return Run(
        body=_with_move(_mover(phrase, measures, "running"), measures),
        pace="paced" if phrase.has("paced") else "sprint" if sprints else "plain",
        seconds=measures.measure("time"),
        distance=measures.measure("length"),
    )


def _hike(phrase: Phrase, measures: Measures) -> Hike:
    terrain: Any = phrase.choice("terrain")
    skills = [int(level) for level in measures.stats("hiking")]
    leadership = measures.whole("leadership")
    weather = measures.stat("weather") or next((factor.value for factor in phrase.of("FACTOR")), None)
    seconds = measures.measure("time")
    distance = measures.measure("length")
    body = _with_move(_mover(phrase, measures), measures)
    grouped = len(skills) > 1 or (bool(skills) and leadership is not None)
    return Hike(
        body=replace(body, skill=skills[0]) if skills and not grouped else body,
        terrain=terrain,
        weather=weather,
        bad_weather=weather is None and phrase.has("bad_weather"),
        succeeded=False if phrase.has("failed") else True if phrase.has("succeeded") else None,
        group=tuple(skills) if grouped else (),
        leadership=leadership,
        whole_party=not grouped and phrase.has("party") and len(phrase.context.characters) > 1,
        days=int(seconds // _DAY) if seconds and seconds > _DAY else None,
        distance=distance if distance and distance >= _KILOMETRE else None,
    )


def _swim(phrase: Phrase, measures: Measures) -> Swim:
    return Swim(
        body=_with_move(_mover(phrase, measures, "swimming"), measures),
        seconds=measures.measure("time"),
        distance=measures.measure("length"),
        deliberate=phrase.has("deliberate"),
        full_speed=phrase.has("sprint"),
    )


def _takes_a_run_up(phrase: Phrase) -> bool:
    mentions = [chunk for chunk in phrase.chunks if phrase.marks(chunk, "run_up")]
    denied = [phrase.has_between(phrase.clause_of(chunk)[0].start, chunk.start, "negation") for chunk in mentions]
    return bool(mentions) and not all(denied) and not phrase.has("standing")


def _run_up(phrase: Phrase, measures: Measures) -> float | None:
    """To "quanto salto?" a lone length can only be the run-up; to "ce la faccio?" it is the gap."""
    named = measures.stat("run_up", "length") or measures.measure("length", "run_up")
    wants_a_figure = phrase.has("asking") and not phrase.has("gap")
    return named or (measures.measure("length") if wants_a_figure else None)


def _jump(phrase: Phrase, measures: Measures) -> Jump:
    body = _mover(phrase, measures)
    runs = _takes_a_run_up(phrase)
    run_up = _run_up(phrase, measures) if runs else 0
    jumps_high = phrase.has("high") and not phrase.has("long_jump")
    return Jump(
        body=_with_move(body, measures),
        kind="high" if jumps_high else "long",
        run_up=run_up,
        gap=measures.measure("length"),
    )


def _throw(phrase: Phrase, measures: Measures) -> Throw:
    size = measures.stat("size", "length")
    return Throw(
        body=measures.body("throwing"),
        weight=measures.measure("weight"),
        target_size=size,
        distance=measures.measure("length"),
        aim="area" if phrase.has("at_area") else "target" if phrase.has("at_target") else None,
        target_speed=measures.measure("speed") or 0,
        fragile=phrase.has("fragile"),
        in_hand=not phrase.has("on_ground"),
    )


def _lift(phrase: Phrase, measures: Measures) -> Lift:
    way: Any = next((way for way in ("back", "drag", "shove") if phrase.has(f"way:{way}")), phrase.choice("way"))
    lifts = [Body(basic_lift=kg) for kg in measures.stats("basic_lift", "weight")]
    strengths = [Body(st=int(st)) for st in measures.stats("st")]
    # One Strength beside one Basic Lift describes one lifter.
    alone = len(lifts) == len(strengths) == 1 and not phrase.has("together")
    lifters = lifts if alone else [*lifts, *strengths]
    characters = [Body(who=character.value) for character in phrase.of("CHARACTER")]
    if characters and not lifters and phrase.has("with_me"):
        lifters = [Body(), *characters]
    elif len(characters) > 1 and not lifters:
        lifters = characters
    elif len(lifters) == 1 and phrase.has("together") and phrase.has("both", "each"):
        lifters *= 2
    body = measures.body()
    if lifters:
        body = replace(
            body,
            st=lifters[0].st,
            basic_lift=lifters[0].basic_lift,
            who=lifters[0].who if len(lifters) > 1 else body.who,
        )
    return Lift(
        body=body,
        way=way,
        weight=measures.measure("weight"),
        run_up=way == "shove" and _takes_a_run_up(phrase),
        helpers=tuple(lifters[1:]),
        seconds=measures.measure("time"),
    )


def _fall(phrase: Phrase, measures: Measures) -> Fall:
    return Fall(body=measures.body(), height=measures.measure("length"))


def _encumbrance(phrase: Phrase, measures: Measures) -> Encumbrance:
    return Encumbrance(body=replace(measures.body(), encumbrance=None, load=measures.measure("weight")))


def _strength_damage(phrase: Phrase, measures: Measures) -> StrengthDamage:
    thrust, swing = phrase.has("thrust"), phrase.has("swing")
    return StrengthDamage(body=measures.body(), kind=None if thrust == swing else "thrust" if thrust else "swing")


_READERS: dict[str, Callable[[Phrase, Measures], AnyFeat]] = {
    "climb": _climb,
    "run": _run,
    "hike": _hike,
    "swim": _swim,
    "jump": _jump,
    "throw": _throw,
    "lift": _lift,
    "fall": _fall,
    "encumbrance": _encumbrance,
    "strength_damage": _strength_damage,
}
