"""What the rules say of each skill, by its folded English name."""

from collections.abc import Callable, Mapping

from assistant.rules.attacks import TO_HIT, determined, moving
from assistant.rules.character import ATTRIBUTES, level_of
from assistant.rules.defenses import retreat_bonus
from assistant.rules.terms import DEFENSES

HIGHEST_ATTRIBUTE_IN_A_DEFAULT = 20

_BY_DEFAULT = {
    ("dx", 0): "jumping",
    ("dx", -3): "throwing",
    ("dx", -4): "bicycling, crossbow, gunner, guns, innate attack, knife, shield, thrown weapon",
    ("dx", -5): "axe mace, boating, bow, broadsword, climbing, driving, polearm, rapier, riding, shortsword, "
    "smallsword, spear, staff, stealth, two handed sword",
    ("dx", -6): "acrobatics, blowpipe, escape, flail, pickpocket, sling",
    ("iq", -4): "area knowledge, camouflage, computer operation, first aid, savoir faire",
    ("iq", -5): "acting, animal handling, armoury, boating, cooking, criminology, disguise, driving, "
    "electronics operation, electronics repair, explosives, fast talk, gambling, holdout, interrogation, leadership, "
    "lockpicking, mechanic, merchant, navigation, occultism, photography, public speaking, research, scuba, "
    "shadowing, smuggling, stealth, streetwise, traps, writing",
    ("iq", -6): "anthropology, archaeology, astronomy, biology, chemistry, diagnosis, diplomacy, forgery, history, "
    "law, mathematics, naturalist, physics, piloting, poisons, psychology, tactics",
    ("iq", -7): "physician",
    ("ht", -3): "sex appeal",
    ("ht", -4): "carousing, swimming",
    ("ht", -5): "hiking, running",
    ("will", -5): "intimidation",
    ("per", -4): "scrounging",
    ("per", -5): "observation, search, survival, tracking",
    ("per", -6): "detect lies",
}

DEFAULTS: dict[str, list[tuple[str, int]]] = {}
for _default, _skills in _BY_DEFAULT.items():
    for _skill in _skills.split(", "):
        DEFAULTS.setdefault(_skill, []).append(_default)

WITHOUT_DEFAULT = frozenset(
    {"boxing", "brawling", "computer programming", "engineer", "fast draw", "judo", "karate", "surgery", "wrestling"}
)
ENCUMBRANCE_FACTORS = {"climbing": 1, "judo": 1, "karate": 1, "stealth": 1, "swimming": 2}

_SWORDS = ("broadsword", "rapier", "shortsword", "smallsword", "two handed sword")
UNARMED = ("boxing", "brawling", "judo", "karate", "wrestling")
_ON_DX = (*UNARMED, "fast draw", "piloting")
DEFENSE_SKILLS = {
    "parry": (*_SWORDS, "axe mace", "flail", "knife", "polearm", "spear", "staff", *UNARMED),
    "block": ("shield",),
}


def best_default(skill: str, stated: Mapping[str, float]) -> tuple[int, str, int] | None:
    """The level of an unlearned skill, with the attribute and the penalty that give it."""
    options = [
        (min(level, HIGHEST_ATTRIBUTE_IN_A_DEFAULT) + penalty, attribute, penalty)
        for attribute, penalty in DEFAULTS.get(skill, ())
        if (level := level_of(attribute, stated)) is not None
    ]
    return max(options, key=lambda option: option[0], default=None)


def defense_from(skill_level: int) -> int:
    return skill_level // 2 + 3


FEAT_SKILLS = frozenset({"climbing", "running", "hiking", "swimming", "throwing"})


RANGED_SKILLS = frozenset(
    {"beam weapons", "blowpipe", "bow", "crossbow", "gunner", "guns", "innate attack", "sling", "thrown weapon"}
)
SIGHT_SKILLS = frozenset({"per", "observation", "search", "tracking"})
_MANEUVERS: dict[str, Callable[[bool], int]] = {"all_out": determined, "move_and_attack": moving}


def is_an_attack(skill: str) -> bool:
    return skill in RANGED_SKILLS or skill in DEFENSE_SKILLS["parry"]


def situational_modifier(situation: str, skill: str) -> int:
    """What a hit location or a maneuver usually does to a roll on that skill."""
    if situation == "retreat":
        return retreat_bonus(skill) if skill in DEFENSES else 0
    if not (is_an_attack(skill) or skill == "attack"):
        return 0
    if situation in _MANEUVERS:
        return _MANEUVERS[situation](skill in RANGED_SKILLS)
    return TO_HIT[situation]


def own_attribute(skill: str) -> str | None:
    """None for a skill that the rules do not know."""
    if skill in _ON_DX:
        return "dx"
    attributes = [attribute for attribute, _ in DEFAULTS.get(skill, ())]
    return attributes[0] if attributes else "iq" if skill in WITHOUT_DEFAULT else None


def suffers_from_shock(key: str) -> bool:
    """DX, IQ and their skills, among which a skill that the rules do not know is counted."""
    if key in ATTRIBUTES or key == "reaction":
        return key in ("dx", "iq")
    return own_attribute(key) in ("dx", "iq", None)
