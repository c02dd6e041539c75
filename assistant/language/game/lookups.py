"""Decides which feat or look-up a message is about, if it holds the numbers for one."""

from assistant.language.game.feats import read_feat
from assistant.language.game.measures import Measures
from assistant.language.game.mood import asks_something
from assistant.language.game.phrase import Phrase
from assistant.model.requests import Feat, Multiply, RangeModifier

_MOVING = frozenset({"move", "ht", "speed"})
_STRONG = frozenset({"st", "basic_lift"})
# In order of precedence, since a jump has a run-up and a hike a load: the stats and the measures that each can use.
_FEATS: dict[str, tuple[frozenset[str], tuple[str, ...]]] = {
    "jump": (frozenset({"move", "run_up"}), ("length",)),
    "swim": (_MOVING | {"swimming"}, ("time", "length")),
    "climb": (frozenset({"climbing", "dx"}), ("length", "time")),
    "fall": (frozenset(), ("length",)),
    "throw": (_STRONG | {"throwing"}, ("weight",)),
    "run": (_MOVING | {"running"}, ("time", "length")),
    "hike": (_MOVING | {"hiking", "leadership"}, ("time",)),
    "encumbrance": (_STRONG, ("weight",)),
    "lift": (_STRONG, ("weight",)),
    "strength_damage": (frozenset({"st"}), ()),
}
_ALSO_ROLLED = frozenset({"st", "dx", "ht", "climbing", "swimming", "running", "hiking", "throwing", "leadership"})


def named_feat(phrase: Phrase) -> str:
    return next(
        (name for name in _FEATS if phrase.has(f"feat:{name}") and name not in ("throw", "strength_damage")), ""
    )


def read_lookup(phrase: Phrase, *, ordered: bool) -> Feat | RangeModifier | Multiply | None:
    """`ordered` says that the message asks for a roll, which a mere mention of a wall or a river must not replace."""
    if "DICE" in phrase.types:
        return None
    if not ordered and (multiply := _multiply(phrase)):
        return multiply
    candidates = [name for name in _FEATS if phrase.has(f"feat:{name}")]
    if phrase.choice("terrain") and "hike" not in candidates:
        candidates.append("hike")
    if not candidates and not phrase.has("feat:range"):
        return None
    stats = _stats(phrase)
    dimensions = {
        measure.value[0] for measure in phrase.of("MEASURE") if not measure.label or measure.label.type != "STAT"
    }
    if "hike" in candidates and "run" in candidates and phrase.choice("terrain") and not phrase.has("sprint", "paced"):
        candidates.remove("run")
    asking = asks_something(phrase)
    best = max(candidates, key=lambda name: _fit(phrase, name, stats, dimensions), default="")
    if (
        best
        and _fit(phrase, best, stats, dimensions) > (False, False)
        and _is_meant(phrase, best, stats, dimensions, ordered)
    ):
        has_something_to_play = bool(dimensions or stats & _ALSO_ROLLED)
        played = not asking and has_something_to_play and (ordered or phrase.has("feat:act"))
        return read_feat(phrase, best, played=played)
    if (
        phrase.has("feat:range")
        and "length" in dimensions
        and not ordered
        and not stats
        and "MODIFIER" not in phrase.types
    ):
        measures = Measures(phrase)
        size = measures.stat("size", "length")
        return RangeModifier(measures.measure("length"), measures.measure("speed") or 0, size)
    return None if ordered or stats else _from_the_sheet(phrase, asking)


def _stats(phrase: Phrase) -> set[str]:
    if phrase.types.isdisjoint(("NUMBER", "MEASURE")):
        return set()
    tied = {n.label.value for n in phrase.of("NUMBER") if n.label and n.label.type == "SKILL"}
    return tied | {c.value for c in phrase.chunks if c.type == "STAT" or (c.type == "SKILL" and c.value in _STRONG)}


def _fit(phrase: Phrase, name: str, stats: set[str], dimensions: set[str]) -> tuple[bool, bool]:
    usable, measured = _FEATS[name]
    has_measure = not dimensions.isdisjoint(measured)
    if name == "throw" and not phrase.has("hurling"):
        # "tiro" and "lancio" mostly mean dice, so they need a weight; "tiro su" lifts it.
        lifts = phrase.has("feat:lift") and not phrase.has("long", "distance")
        return (bool(usable & stats), True) if has_measure and not lifts and "move" not in stats else (False, False)
    if name == "strength_damage":
        return bool(usable & stats) and not dimensions, False
    return bool(usable & stats) or (name == "fall" and has_measure and not stats - {"hp"}), has_measure


def _is_meant(phrase: Phrase, name: str, stats: set[str], dimensions: set[str], ordered: bool) -> bool:
    usable, measured = _FEATS[name]
    given = usable & stats
    has_measure = not dimensions.isdisjoint(measured)
    if not given:
        # "se corro per 2 minuti devo tirare?" asks for the rule; "scatto per 30 secondi" for the run.
        rolls_a_level = any(number.label for number in phrase.of("NUMBER")) or "MODIFIER" in phrase.types
        wants_rule = phrase.has("explaining", "obliged", "supposing", "permission", "quibble") and name != "fall"
        personal = "CHARACTER" in phrase.types or phrase.context.has_sheet
        if ordered:
            return personal and has_measure and not rolls_a_level
        wants_rule = phrase.has("explaining", "obliged") if personal else wants_rule
        return not (rolls_a_level or wants_rule) and (personal or phrase.has("feat:act", "how_it_went", "asking"))
    if given - _ALSO_ROLLED:
        return not (ordered and stats & _ALSO_ROLLED and not has_measure) and not (
            given == {"run_up"} and phrase.has("explaining", "supposing", "permission")
        )
    # Only a level is given, so this may be a plain success roll with some story around it.
    if asks_something(phrase) and not ordered and not phrase.has("how_it_went"):
        return has_measure or name in ("lift", "strength_damage", "throw")
    if ordered and not (name == "throw" and has_measure):
        return name == "strength_damage" and phrase.has("thrust", "swing") and phrase.has("damage")
    if name == "lift":
        return "MODIFIER" not in phrase.types and (has_measure or bool(phrase.choice("way")) and phrase.has("most"))
    if name == "strength_damage":
        return "MODIFIER" not in phrase.types or phrase.has("thrust", "swing")
    in_one_breath = len({c.clause for c in phrase.chunks}) == 1 and "MODIFIER" not in phrase.types
    return has_measure or (
        phrase.has("feat:act") and in_one_breath and bool(phrase.choice("surface") or phrase.choice("terrain"))
    )


def _from_the_sheet(phrase: Phrase, asking: bool) -> Feat | None:
    """With no numbers at all, "quanto salto?" is a look-up for someone with a sheet and a rules question otherwise."""
    name = named_feat(phrase)
    if not name or phrase.has("explaining", "obliged", "supposing", "quibble") or "NUMBER" in phrase.types:
        return None
    if asking:
        wants_a_figure = phrase.has("how_much") and name not in ("fall", "climb")
        personal = "CHARACTER" in phrase.types or phrase.context.has_sheet
        return read_feat(phrase, name, played=False) if wants_a_figure and personal else None
    declared = phrase.marks(phrase.chunks[0], "feat:act") or "CHARACTER" in phrase.types
    plain_roll = "MODIFIER" in phrase.types or phrase.has("permission")
    return read_feat(phrase, name, played=True) if declared and phrase.has("feat:act") and not plain_roll else None


def _multiply(phrase: Phrase) -> Multiply | None:
    if phrase.types.isdisjoint(("FACTOR", "MEASURE")) and not phrase.has("multiplier"):
        return None
    factors: list[int] = []
    amounts = []
    for chunk in phrase.chunks:
        if chunk.type == "FACTOR" and isinstance(chunk.value, int):
            count = phrase.before(chunk)
            repeated = count.type == "NUMBER" and count.word.isalpha() and count.value <= 5
            factors += [chunk.value] * (count.value if repeated else 1)
        elif chunk.type == "MEASURE" and chunk.value[0] == "times" and phrase.text[chunk.end - 1] in "xX×":
            factors.append(int(chunk.value[1]))
        elif chunk.type == "NUMBER" and isinstance(chunk.value, int):
            if phrase.marks(phrase.before(chunk), "by") and phrase.has("multiplier"):
                factors.append(chunk.value)
            elif chunk.label is not None and chunk.label.type == "SKILL":
                return None
            elif not chunk.word.isalpha():
                amounts.append(chunk.value)
    if len(factors) < 2 or phrase.has("either"):
        return None
    return Multiply(tuple(factors), amounts[0] if len(amounts) == 1 else None)
