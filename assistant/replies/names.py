"""The names of what the rules know by key."""

from assistant.replies.fitting import clipped_name
from assistant.replies.writer import Writer, later
from assistant.rules.character import SAVE
from assistant.rules.terms import ModifierRule

_TRAITS = {
    "st": later("ST"),
    "dx": later("DX"),
    "iq": later("IQ"),
    "ht": later("HT"),
    "will": later("Will"),
    "per": later("Perception"),
    "vision": later("Vision"),
    "hearing": later("Hearing"),
    "taste_smell": later("Taste/Smell"),
    "touch": later("Touch"),
    "fright": later("Fright Check"),
    "hp": later("Hit Points"),
    "fp": later("Fatigue Points"),
    "basic_speed": later("Basic Speed"),
    "basic_move": later("Basic Move"),
    "basic_lift": later("Basic Lift"),
    "reaction": later("Reaction"),
    "dodge": later("Dodge"),
    "parry": later("Parry"),
    "block": later("Block"),
    "dr": later("DR"),
    "db": later("DB"),
    "sm": later("SM"),
    "tl": later("TL"),
    "armor_class": later("AC"),
    "str": later("Str"),
    "dex": later("Dex"),
    "con": later("Con"),
    "int": later("Int"),
    "wis": later("Wis"),
    "cha": later("Cha"),
    "thrust": later("Thrust"),
    "swing": later("Swing"),
    "fortitude": later("Fortitude"),
    "reflex": later("Reflex"),
    "initiative": later("Initiative"),
    "attack": later("Attack"),
    "wisdom": later("Wisdom"),
    "charisma": later("Charisma"),
    "climbing": later("Climbing"),
    "running": later("Running"),
    "hiking": later("Hiking"),
    "swimming": later("Swimming"),
    "throwing": later("Throwing"),
    "leadership": later("Leadership"),
}
_RULE_MODIFIERS: dict[ModifierRule, str] = {
    "encumbrance": later("encumbrance"),
    "wounds": later("halved by wounds"),
    "surface": later("surface"),
    "deliberate": later("entering on purpose"),
    "aim": later("specific target"),
    "range": later("range"),
    "range_and_speed": later("range and speed"),
    "size": later("size"),
    "other_attribute": later("other attribute"),
    "sheet": later("from the sheet"),
    "combat_reflexes": later("Combat Reflexes"),
    "db": later("shield"),
    "shock": later("shock"),
    "all_out": later("All-Out Attack"),
    "moving": later("Move and Attack"),
    "aimed": later("aiming"),
    "evaluated": later("Evaluate"),
    "deceptive": later("Deceptive Attack"),
    "rapid_strike": later("Rapid Strike"),
    "burst": later("shots fired"),
    "posture": later("posture"),
    "low_target": later("low target"),
    "retreat": later("retreat"),
    "drop": later("dropping to the ground"),
    "further_parry": later("further parry"),
    "stunned": later("stunned"),
    "all_out_defense": later("All-Out Defense"),
    "feint": later("feint"),
    "high_pain_threshold": later("High Pain Threshold"),
    "below_zero": later("HP below zero"),
    "wounded_part": later("where it struck"),
}
_LOCATIONS = {
    "torso": later("torso"),
    "vitals": later("vitals"),
    "groin": later("groin"),
    "arm": later("arm"),
    "leg": later("leg"),
    "hand": later("hand"),
    "foot": later("foot"),
    "neck": later("neck"),
    "face": later("face"),
    "skull": later("skull"),
    "eye": later("eye"),
}
_HARMS = {
    "cr": later("crushing"),
    "cut": later("cutting"),
    "imp": later("impaling"),
    "pi-": later("small piercing"),
    "pi": later("piercing"),
    "pi+": later("large piercing"),
    "pi++": later("huge piercing"),
    "burn": later("burning"),
    "cor": later("corrosion"),
    "tox": later("toxic"),
    "fat": later("fatigue"),
}


def location_name(location: str, writer: Writer) -> str:
    return writer.term(_LOCATIONS[location])


def harm_name(harm: str, writer: Writer) -> str:
    """Any other word of a sheet's damage stays as it is."""
    return writer.term(_HARMS[harm]) if harm in _HARMS else harm


def damage_text(damage: str, writer: Writer) -> str:
    return " ".join(harm_name(word, writer) for word in clipped_name(damage).split())


def trait_name(key: str, writer: Writer) -> str:
    """A key that the rules do not know is an English or invented name, and is only capitalised."""
    return writer.term(_TRAITS[key]) if key in _TRAITS else clipped_name(key.title())


def shown_name(name: str, key: str, writer: Writer) -> str:
    return clipped_name(name) if name else trait_name(key, writer)


def rolled_name(name: str, key: str, writer: Writer) -> str:
    """Tells a saving throw from a check on the same ability."""
    shown = shown_name(name, key.removesuffix(SAVE), writer)
    return f"{shown} ({writer.term('save')})" if key.endswith(SAVE) else shown


def asked_name(name: str, writer: Writer) -> str:
    """A name all in lower case may be a key, which has a translation."""
    return trait_name(name, writer) if name.islower() else clipped_name(name)


def rule_name(rule: ModifierRule, writer: Writer) -> str:
    return writer.term(_LOCATIONS.get(rule) or _RULE_MODIFIERS[rule])
