"""Reads what is said in a fight."""

from assistant.features.combat.reading import aid, answers, attacks, health, maneuvers, states
from assistant.features.combat.reading.sides import is_a_move
from assistant.features.combat.values import Attack, Damage, Defense, PassUp, Resistance, ShowStanding
from assistant.language.frames import Command, Reading, SetPhrase
from assistant.model.requests import Check
from assistant.replies.writer import later
from assistant.rules.terms import DEFENSES

READING = Reading(
    frames=[*attacks.FRAMES, *answers.FRAMES, *maneuvers.FRAMES, *states.FRAMES, *aid.FRAMES, *health.FRAMES],
    adds=answers.keeps_added_dice,
    expected={"fight.": None, "fight.attack": is_a_move, "fight.maneuver": is_a_move},
    phrases={
        "attack": SetPhrase(Attack(Check())),
        **{key: SetPhrase(Defense(Check(key=key))) for key in DEFENSES},
        "take": SetPhrase(PassUp()),
        "damage": SetPhrase(Damage()),
        "resist": SetPhrase(Resistance(Check())),
        "fight": SetPhrase(ShowStanding()),
    },
    commands={
        "attack": Command(later("/attack Orc"), alone="attack"),
        "dodge": Command(later("/dodge"), alone="dodge"),
        "parry": Command(later("/parry"), alone="parry"),
        "block": Command(later("/block"), alone="block"),
        "take": Command(later("/take"), alone="take"),
        "damage": Command(later("/damage"), alone="damage"),
        "resist": Command(later("/resist"), alone="resist"),
        "maneuver": Command(later("/maneuver aim Orc")),
        "state": Command(later("/state Orc stunned"), alone="state"),
        "fight": Command(later("/fight"), later("How everyone stands"), alone="fight"),
    },
)
