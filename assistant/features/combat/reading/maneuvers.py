"""Reads maneuvers that take no roll, and defenses that are asked for beforehand."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from assistant.features.combat.reading.answers import defense_words
from assistant.features.combat.reading.sides import actors, is_one_of, named, traits_of_actor
from assistant.features.combat.values import Maneuver, StandingOrder
from assistant.language.frames import (
    Candidate,
    Frame,
    Subject,
    addressed_only,
    from_someone_playing,
    groups,
    listed_together,
)
from assistant.language.phrase import Phrase
from assistant.model.intent import InOrder

_KINDS = {
    "aim": "maneuver:aim",
    "evaluate": "maneuver:evaluate",
    "wait": "maneuver:wait",
    "nothing": "maneuver:nothing",
}


def _is_a_common_word(phrase: Phrase, name: Subject) -> bool:
    return bool(name.chunk and phrase.marks(name.chunk, "maneuver") and phrase.quote(name.chunk).islower())


def _maneuvers(phrase: Phrase) -> Iterator[Candidate]:
    # A character called Mira is not in "prendo la mira".
    said = [each for each in named(phrase) if not _is_a_common_word(phrase, each)]
    guards = defense_words(phrase)
    kinds: dict[Any, str] = {**_KINDS, "all_out_defense": "all_out_defense"}
    for actor, sheet in actors(phrase) if not (phrase.command and phrase.has("feint")) else ():
        others = [each for each in said if each.chunk is not actor.chunk and not is_one_of(each, actor.who)]
        for kind, cue in kinds.items() if sheet.system == "gurps" else ():
            words, needs_a_foe = phrase.marked(cue), kind in ("aim", "evaluate")
            is_the_actor = (actor.chunk is said[0].chunk) if said[needs_a_foe:] else actor.chunk is None
            if not words or (phrase.command and not is_the_actor) or _is_a_common_word(phrase, actor):
                continue
            if needs_a_foe and not others and actor.chunk and actor.chunk.at > words[0].at and actor.standing == "npc":
                continue  # It is the target.
            guard = "double" if phrase.has("double") else next(iter(guards), "")
            used = [
                *words,
                *phrase.marked("turn_is_over"),
                *filter(None, [actor.chunk]),
                *(word for each in guards.values() for word in each),
            ]
            for foe in others if needs_a_foe and others else [None]:
                maneuver = Maneuver(kind, actor.who, foe.who if foe else "", guard * (kind == "all_out_defense"))
                maneuver = replace(maneuver, ends_turn=phrase.has("turn_is_over"))
                traits = [*traits_of_actor(phrase, actor, words[0]), f"foe {foe is not None}"]
                traits.append(f"ally {foe is not None and (foe.standing == 'npc') == (actor.standing == 'npc')}")
                subject = foe and Subject("foe", foe.who, foe.chunk, foe.standing)
                yield Candidate(f"fight.maneuver.{kind}", maneuver, [*used, *phrase.of("MODIFIER")], traits, subject)


def _standing_orders(phrase: Phrase) -> Iterator[Candidate]:
    context, cues = phrase.context, phrase.marked("ahead", "supposing", "habit")
    mine = [each for each in named(phrase) if each.standing == "own" or context.is_gm]
    band = next(iter(groups(phrase)), None)
    several = [each.who for each in listed_together(phrase, mine)]
    if band and context.is_gm:
        several = [*band.names, *(who for who in several if who != band.kind)]
    for subject in (mine[: 1 if several else None] or [Subject("self")]) if not phrase.has("all_out_defense") else ():
        traits = [f"cued {phrase.has('ahead')}", f"due {any(each.kind == 'defense' for each in context.fight.awaited)}"]
        said = sorted(defense_words(phrase).items(), key=lambda each: each[1][0].at)
        for key, words in said[: 1 if phrase.holds("THEN") else None]:  # "parry, otherwise dodge"
            order = (
                InOrder(tuple(StandingOrder(key, name) for name in several))
                if several
                else StandingOrder(key, subject.who)
            )
            used = [*words, *cues, *(phrase.of("CHARACTER") if several else ())]
            yield Candidate("fight.order.give", order, used, traits, subject)
        if (words := phrase.marked("withdraw")) and not phrase.has("status"):
            used = [*words, *cues, *phrase.marked("defense", "defend")]
            yield Candidate("fight.order.withdraw", StandingOrder("", subject.who), used, traits, subject)


FRAMES = [
    Frame(
        "fight.maneuver",
        "maneuver | all_out_defense",
        _maneuvers,
        from_someone_playing,
        ["maneuver"],
    ),
    Frame(
        "fight.order",
        "defense ahead | defense supposing | defense habit | withdraw ahead | withdraw defense",
        _standing_orders,
        addressed_only,
    ),
]
