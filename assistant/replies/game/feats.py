"""The pieces that replies about feats share."""

from assistant.model.game_results.feats import Assumption, FeatResult, LastingResult, Mobility
from assistant.model.text import Text, plain_text
from assistant.replies.game import checks
from assistant.replies.measures import duration, metres
from assistant.replies.voice import Voice, later
from assistant.rules.exertion import Exertion

_ASSUMPTIONS: dict[Assumption, str] = {
    "fp_from_ht": later("_I took Fatigue Points to be equal to HT._"),
    "average_fp": later("_I took 10 Fatigue Points: give HT or FP to change that._"),
    "average_hp": later("_I took 10 Hit Points: give ST or HP to change that._"),
    "average_move": later("_I took Basic Move 5: give yours to change that._"),
}


def footnotes(result: FeatResult, voice: Voice) -> list[Text]:
    """The circumstances named, what was assumed, and any modifiers that had no roll to apply to."""
    notes = [checks.notes_text(result.request), *(voice.say(_ASSUMPTIONS[each]) for each in result.assumed)]
    if result.request.modifiers and result.check is None:
        unused = plain_text(checks.modifiers_text(result.request.modifiers, voice))
        notes.append(voice.say("_Not applied, since nothing is rolled against a skill: {modifiers}_", modifiers=unused))
    return notes


def check_line(result: FeatResult, voice: Voice) -> Text:
    return checks.check_with_chance(result.check, voice) if result.check else []


def move_text(mobility: Mobility, voice: Voice, in_water: bool = False) -> Text:
    causes = [
        voice.word("in water") if in_water else "",
        plain_text(voice.say("encumbrance {level}", level=mobility.encumbrance)) if mobility.encumbrance else "",
        voice.word("wounds") if mobility.wounded else "",
        voice.word("fatigue") if mobility.exhausted else "",
    ]
    if not any(causes):
        return voice.say("Move {move}", move=mobility.move)
    listed = ", ".join(filter(None, causes))
    return voice.say("Move {basic} → {move} ({causes})", basic=mobility.basic, move=mobility.move, causes=listed)


def covered(course: Exertion, voice: Voice) -> Text:
    distance, time = metres(course.metres, voice), duration(course.seconds, voice)
    return voice.say("*{distance}* in *{time}*", distance=distance, time=time)


def fatigue_line(result: LastingResult, voice: Voice) -> Text:
    if not result.fp_lost:
        return []
    return voice.say(
        "Fatigue Points lost: *{lost}* (now {left} of {most})",
        lost=result.fp_lost,
        left=result.stamina.fp - result.fp_lost,
        most=result.stamina.max_fp,
    )


def slowed_line(result: LastingResult, voice: Voice) -> Text:
    if result.course is None or result.course.slowed_at is None:
        return []
    time = duration(result.course.slowed_at, voice)
    return voice.say("After {time}, Fatigue Points are down to a third: Move is halved.", time=time)
