"""Decides which feat or look-up a message is about, if it holds the numbers for one."""

from msgspec import Struct

from assistant.features.odds.values import Multiply, RangeModifier
from assistant.language.game.phrase import Phrase, label_of
from assistant.language.game.read.feats import AnyFeat, read_feat
from assistant.language.game.read.levels import counts_things, is_usual
from assistant.language.game.read.measures import Measures
from assistant.language.game.read.multipliers import read_multiply

_MOVING = {"move", "ht", "speed"}
_STRONG = {"st", "basic_lift"}
# The statistics and the measures that each can use, in order of precedence: a jump has a run-up, and a hike a load.
_FEATS: dict[str, tuple[set[str], set[str]]] = {
    "jump": ({"move", "run_up"}, {"length"}),
    "swim": (_MOVING | {"swimming"}, {"time", "length"}),
    "climb": ({"climbing", "dx"}, {"length", "time"}),
    "fall": (set(), {"length"}),
    "throw": (_STRONG | {"throwing"}, {"weight"}),
    "run": (_MOVING | {"running"}, {"time", "length"}),
    "hike": (_MOVING | {"hiking", "leadership"}, {"time"}),
    "encumbrance": (_STRONG, {"weight"}),
    "lift": (_STRONG, {"weight"}),
    "strength_damage": ({"st"}, set()),
}
_CUES = (
    *(f"feat:{name}" for name in _FEATS),
    "feat:range",
    "standing",
    "terrain:very_bad",
    "terrain:bad",
    "terrain:average",
    "terrain:good",
)
# With only one of these, the message may as well be a plain success roll.
_LEVELS = {"st", "dx", "ht", "climbing", "swimming", "running", "hiking", "throwing", "leadership"}
_ABOUT_THE_RULE = ("explaining", "obliged")
_MAYBE_ABOUT_THE_RULE = ("supposing", "permission", "quibble")


class _Fit(Struct):
    """What a message gives towards one feat."""

    name: str
    stats: set[str]
    measured: bool


def named_feat(phrase: Phrase) -> str:
    """Throwing and damage are left out: their words are mostly about dice."""
    named = (name for name in _FEATS if phrase.has(f"feat:{name}") and name not in ("throw", "strength_damage"))
    return next(named, "")


def read_lookup(phrase: Phrase, *, ordered: bool) -> AnyFeat | RangeModifier | Multiply | None:
    """`ordered` says that the message asks for a roll, which a mere mention of a wall or a river must not replace."""
    if phrase.holds("DICE") or (ordered and not phrase.holds("MEASURE", "STAT") and not phrase.has("thrust", "swing")):
        return None
    if not ordered and (multiply := read_multiply(phrase)):
        return multiply
    if not phrase.has(*_CUES):
        return None
    stats = _stats(phrase)
    dimensions = {measure.value[0] for measure in phrase.of("MEASURE") if label_of(measure) != "STAT"}
    fits = [fit for name in _candidates(phrase) if (fit := _fit(phrase, name, stats, dimensions))]
    best = max(fits, key=lambda fit: (bool(fit.stats), fit.measured), default=None)
    if best and _is_meant(phrase, best, stats, ordered):
        declared = (ordered or phrase.has("feat:act")) and not phrase.asks
        return read_feat(phrase, best.name, played=declared and bool(dimensions or stats & _LEVELS))
    if ordered or stats:
        return None
    if phrase.has("feat:range") and "length" in dimensions and not phrase.holds("MODIFIER"):
        measures = Measures(phrase)
        size = measures.stat("size", "length")
        return RangeModifier(measures.measure("length"), measures.measure("speed") or 0, size)
    return _from_the_sheet(phrase)


def _candidates(phrase: Phrase) -> list[str]:
    """A terrain is enough to suggest a hike, and makes a plain "run" across it one."""
    on_terrain = bool(phrase.choice("terrain"))
    implied = {"hike": on_terrain, "jump": phrase.has("standing") and not named_feat(phrase)}
    named = [name for name in _FEATS if phrase.has(f"feat:{name}") or implied.get(name)]
    return [name for name in named if name != "run" or not on_terrain or phrase.has("sprint", "paced")]


def _stats(phrase: Phrase) -> set[str]:
    if not phrase.holds("MEASURE") and all(not n.label and counts_things(phrase, n) for n in phrase.of("NUMBER")):
        return set()
    levelled = {number.label.value for number in phrase.of("NUMBER") if number.label and number.label.type == "SKILL"}
    strong = (
        {skill.value for skill in phrase.of("SKILL")} & _STRONG if any(map(is_usual, phrase.of("NUMBER"))) else set()
    )
    return levelled | strong | {stat.value for stat in phrase.of("STAT")}


def _fit(phrase: Phrase, name: str, stats: set[str], dimensions: set[str]) -> _Fit | None:
    usable, measurable = _FEATS[name]
    fit = _Fit(name, usable & stats, bool(measurable & dimensions))
    if name == "throw" and not phrase.has("hurling"):
        # "tiro" and "lancio" mostly mean dice, so they need a weight; "tiro su" lifts it.
        lifts = phrase.has("feat:lift") and not phrase.has("long", "distance")
        return fit if fit.measured and not lifts and "move" not in stats else None
    if name == "strength_damage" and dimensions:
        return None
    return fit if fit.stats or fit.measured else None


def _is_meant(phrase: Phrase, fit: _Fit, stats: set[str], ordered: bool) -> bool:
    if not fit.stats:
        return _is_meant_by_its_measure(phrase, fit, ordered)
    if fit.stats <= _LEVELS:
        return _is_more_than_a_success_roll(phrase, fit, ordered)
    if (
        fit.stats == {"run_up"}
        and not (fit.measured and phrase.has("gap"))
        and phrase.has(*_ABOUT_THE_RULE, *_MAYBE_ABOUT_THE_RULE)
    ):
        return False
    return fit.measured or not (ordered and stats & _LEVELS)


def _is_meant_by_its_measure(phrase: Phrase, fit: _Fit, ordered: bool) -> bool:
    """ "scatto per 30 secondi" asks for the run; "se corro per 2 minuti devo tirare?" for the rule."""
    if phrase.holds("MODIFIER") or any(number.label for number in phrase.of("NUMBER")):
        return False
    if _is_personal(phrase):
        return ordered or not phrase.has(*_ABOUT_THE_RULE)
    if ordered or phrase.has(*_ABOUT_THE_RULE) or (fit.name != "fall" and phrase.has(*_MAYBE_ABOUT_THE_RULE)):
        return False
    counted = any(measure.word for measure in phrase.of("MEASURE"))  # not the "un giorno" of a rules question
    return phrase.has("feat:act", "how_it_went") or (counted and phrase.has("asking"))


def _is_more_than_a_success_roll(phrase: Phrase, fit: _Fit, ordered: bool) -> bool:
    """ "scalo un muro di 10 m con Arrampicarsi 12" is; "mi arrampico sul muro, tiro Arrampicarsi 12" is not."""
    modified = phrase.holds("MODIFIER")
    if fit.name == "strength_damage":
        return (
            phrase.has("thrust", "swing") and phrase.has("damage")
            if ordered
            else not modified or phrase.has("thrust", "swing")
        )
    if ordered:
        return fit.name == "throw" and fit.measured
    if phrase.asks and not phrase.has("how_it_went"):
        return fit.measured or fit.name in ("lift", "throw")
    if fit.name == "lift":
        return not modified and (fit.measured or bool(phrase.choice("way") and phrase.has("most")))
    setting = phrase.choice("surface") or phrase.choice("terrain")
    in_one_breath = phrase.chunks[0].clause == phrase.chunks[-1].clause and not modified
    burdened = bool(phrase.choice("encumbrance")) or any(stat.value == "encumbrance" for stat in phrase.of("STAT"))
    return fit.measured or (burdened and not modified) or (phrase.has("feat:act") and in_one_breath and bool(setting))


def _from_the_sheet(phrase: Phrase) -> AnyFeat | None:
    """With no numbers at all, "quanto salto?" is a look-up for someone with a sheet and a rules question otherwise."""
    name = named_feat(phrase)
    if not name or phrase.holds("NUMBER") or phrase.has(*_ABOUT_THE_RULE, "supposing", "quibble"):
        return None
    if phrase.asks:
        wants_a_figure = phrase.has("how_much") and name not in ("fall", "climb")
        return read_feat(phrase, name, played=False) if wants_a_figure and _is_personal(phrase) else None
    declared = phrase.marks(phrase.chunks[0], "feat:act") or (phrase.holds("CHARACTER") and phrase.has("feat:act"))
    plain_roll = phrase.holds("MODIFIER") or phrase.has("permission")
    return read_feat(phrase, name, played=True) if declared and not plain_roll else None


def _is_personal(phrase: Phrase) -> bool:
    return phrase.holds("CHARACTER") or phrase.context.has_sheet
