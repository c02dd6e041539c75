"""Reads the physical feats and the look-ups that go with them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias, cast

from msgspec.structs import replace

from assistant.features.feats.measures import Measures
from assistant.features.feats.values import Climb, Encumbrance, Fall, Hike, Jump, Lift, Run, StrengthDamage, Swim, Throw
from assistant.language.frames import (
    ROLL_COMMANDS,
    Candidate,
    Frame,
    Reading,
    Subject,
    attempt,
    in_play,
    named_subjects,
)
from assistant.language.phrase import EDGE, Phrase, label_of
from assistant.language.skills import trait_key
from assistant.language.slots.levels import best_level
from assistant.language.slots.modifiers import names_a_condition, read_modifiers
from assistant.language.slots.names import is_on, sheet_in_question
from assistant.model.requests import Body, Feat
from assistant.play.terms import OneRoll

AnyFeat: TypeAlias = Climb | Run | Hike | Swim | Jump | Throw | Lift | Fall | Encumbrance | StrengthDamage
_DAY = 86400
_KILOMETRE = 1000
_MOVING = {"move", "ht", "speed"}
_STRONG = {"st", "basic_lift"}
_LEVELS = {"st", "dx", "ht", "climbing", "swimming", "running", "hiking", "throwing", "leadership"}
_TELLING = _LEVELS | _MOVING | {"basic_lift", "run_up", "length", "time", "weight"}
# The statistics and the measures that each feat can use, and any cues that suggest it besides its own.
_NUMBERS: dict[str, tuple[set[str], set[str], *tuple[str, ...]]] = {
    "jump": ({"move", "run_up"}, {"length"}, "standing"),
    "swim": (_MOVING | {"swimming"}, {"time", "length"}),
    "climb": ({"climbing", "dx"}, {"length", "time"}),
    "fall": (set(), {"length"}),
    "throw": (_STRONG | {"throwing"}, {"weight"}),
    "run": (_MOVING | {"running"}, {"time", "length"}),
    "hike": (_MOVING | {"hiking", "leadership"}, {"time"}, "terrain"),
    "encumbrance": (_STRONG, {"weight"}),
    "lift": (_STRONG, {"weight"}, "way"),
    "strength_damage": ({"st"}, set()),
}
_DAMAGE_CUES = ("damage_word", "thrust", "swing")
_NO_WEAPON = (*_DAMAGE_CUES, "damage", "crushing", "secret", "secretly", "courtesy")


def _feats(phrase: Phrase) -> Iterator[Candidate]:
    """Each feat that the words suggest, provided that the message or a sheet has numbers for it."""
    stats = {number.label.value for number in phrase.of("NUMBER") if number.label and number.label.type == "SKILL"}
    stats |= {stat.value for stat in phrase.of("STAT")} | ({skill.value for skill in phrase.of("SKILL")} & _STRONG)
    dimensions = {measure.value[0] for measure in phrase.of("MEASURE") if label_of(measure) != "STAT"}
    sheet = sheet_in_question(phrase)
    is_declared = (
        phrase.has("feat:act") or phrase.holds("ROLL") or bool(phrase.command) or bool(sheet)
    ) and not phrase.asks
    played = is_declared and bool(dimensions or stats & _LEVELS or sheet)
    for name, (usable, measurable, *hints) in _NUMBERS.items():
        words = phrase.marked(f"feat:{name}", *hints)
        has_numbers = bool(phrase.holds("NUMBER", "MEASURE") and (usable & stats or measurable & dimensions))
        needs_a_measure = name in ("throw", "fall", "strength_damage") and not phrase.has("hurling", "thrust", "swing")
        if words and (has_numbers or (sheet and not needs_a_measure)) and not phrase.holds("DICE"):
            fit = f"stats {sorted(usable & stats)[:2]} measured {bool(measurable & dimensions)}"
            traits = [fit, f"measured {bool(measurable & dimensions)} sheet {bool(sheet)}", f"played {played}"]
            traits += [
                f"unused {each}" for each in sorted(stats - usable | dimensions - measurable) if each in _TELLING
            ]
            used = [*words, *phrase.of("MEASURE"), *phrase.of("STAT"), *(n for n in phrase.of("NUMBER") if n.label)]
            candidate = attempt(f"feat.{name}", used, traits, partial(read_feat, phrase, name, played=played))
            feat = candidate.intent
            yield replace(candidate, subject=Subject("self"))
            for subject in (
                named_subjects(phrase) if isinstance(feat, Feat) and not getattr(feat, "helpers", ()) else ()
            ):
                if subject.standing in ("own", "player", "npc"):
                    yield replace(candidate, intent=cast(Feat, feat).made_by(subject.who), subject=subject)


def _unnumbered_feats(phrase: Phrase) -> Iterable[Candidate]:
    return () if phrase.holds("NUMBER", "MEASURE") else _feats(phrase)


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


def _weapon_damage(phrase: Phrase) -> Iterator[Candidate]:
    """ "i danni della spada", "Ascia damage", "sw+1": the dice are on the sheet."""
    word, dice = phrase.first_marked(*_DAMAGE_CUES), phrase.of("DICE")
    adds_dice = bool(dice) and phrase.before(dice[0]).type == "SIGN" and phrase.has("thrust", "swing")
    names_both = phrase.has("thrust") and phrase.has("swing")
    if word is EDGE or names_both or (dice and not adds_dice) or best_level(phrase)[0] is not None:
        return
    if phrase.has_in_clause(word, "undo"):
        return
    sheet = sheet_in_question(phrase)
    armed = [skill for skill in phrase.of("SKILL") if is_on(sheet, skill.value)]
    words = [
        c
        for c in phrase.clause_of(word)
        if c.at > word.at and c.type in ("WORD", "SKILL") and not phrase.marks(c, *_NO_WEAPON)
    ]
    is_named = phrase.after(word).type == "OF" or (words and phrase.is_capitalised(words[0]))
    named = armed[-1:] or (words if is_named or any(c.type == "SKILL" for c in words) else [])
    modifiers, _ = read_modifiers(phrase, {chunk for chunk in phrase.chunks if chunk.type != "MODIFIER"})
    damage = StrengthDamage(
        modifiers=modifiers,
        played=True,
        kind="thrust" if phrase.has("thrust") else "swing" if phrase.has("swing") else None,
        weapon=phrase.quote(*named),
        weapon_key=trait_key(phrase.quote(*named)),
        extra_dice=dice[0].value if dice else None,
        foe=next((each.value for each in phrase.of("CHARACTER") if phrase.marks(phrase.before(each), "dealt_to")), ""),
    )
    traits = [f"armed {bool(armed)}", f"after a roll {isinstance(phrase.context.roll_in_view, OneRoll)}"]
    yield Candidate("roll.damage", damage, [word, *named, *phrase.of("ROLL"), *phrase.of("MODIFIER"), *dice], traits)


READING = Reading(
    frames=[
        Frame(
            "feat",
            "feat NUMBER | feat MEASURE | terrain NUMBER | standing NUMBER | way NUMBER",
            _feats,
            commands=["roll", "secret"],
        ),
        Frame("feat", "feat | standing | terrain", _unnumbered_feats, in_play),
        Frame("roll.damage", "damage_word | thrust | swing", _weapon_damage, in_play, ROLL_COMMANDS, step=3),
    ]
)
