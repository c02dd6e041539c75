"""Attacks, defenses, damage and all that follows from them."""

from assistant.feature import Feature
from assistant.features.combat import (
    aid,
    attacks,
    damage,
    defenses,
    feints,
    maneuvers,
    reading,
    replies,
    resistance,
    states,
    veiled,
)
from assistant.features.combat.values import (
    Attack,
    D20Attack,
    Damage,
    Defense,
    Feint,
    FirstAid,
    Resistance,
    SaveForHalf,
    SavesForHalf,
    Spell,
    Veiled,
)

FEATURE = Feature(
    reading=reading.READING,
    actions=maneuvers.ACTIONS | states.ACTIONS | defenses.ACTIONS,
    rolls={
        Attack: attacks.resolve,
        D20Attack: attacks.resolve_d20,
        Feint: feints.resolve,
        Defense: defenses.resolve,
        Damage: damage.resolve,
        Resistance: resistance.resolve,
        FirstAid: aid.resolve_first_aid,
        Spell: aid.resolve_spell,
        SaveForHalf: aid.resolve_save,
        SavesForHalf: aid.resolve_saves,
        Veiled: veiled.resolve,
    },
    completions={
        Attack: attacks.complete,
        Feint: feints.complete,
        Defense: defenses.complete,
        Damage: damage.complete,
        Resistance: resistance.complete,
        FirstAid: aid.complete_first_aid,
        Spell: aid.complete_spell,
        SaveForHalf: aid.complete_save,
        SavesForHalf: aid.complete_saves,
        Veiled: veiled.complete,
    },
    takeovers=[defenses.take_over, damage.take_over, resistance.take_over, aid.take_over, veiled.take_over],
    after_roll=[attacks.enter, feints.enter, defenses.enter, damage.enter, resistance.enter, aid.enter],
    follow_ups={"due": resistance.roll_what_is_due},
    wordings=[replies.WORDING],
)
