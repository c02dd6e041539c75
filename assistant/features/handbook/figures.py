"""The numbers that cards quote, all taken from the rules core."""

from assistant.rules import attacks, climbing, defenses, encumbrance, healing, hiking, injury, lifting, reactions
from assistant.rules import skills, swimming, throwing, wounds
from assistant.rules.character import REST_SECONDS_PER_FP
from assistant.rules.jumping import FORMULAS
from assistant.rules.ranges import scale_step
from assistant.rules.strength import Damage
from assistant.rules.wounds import Hit

_SPELLED_HARMS = {"pi-": "small_pi", "pi+": "large_pi", "pi++": "huge_pi"}

FIGURES: dict[str, object] = {
    **{f"hit_{place}": penalty for place, penalty in attacks.TO_HIT.items()},
    **{f"x_{_SPELLED_HARMS.get(harm, harm)}": times for harm, times in wounds.MULTIPLIERS.items()},
    **{f"x_{place}_{harm}": Hit(harm, place).multiplier for place in wounds.LOCATIONS for harm in wounds.HARMS},
    **{f"attack_{posture}": penalty for posture, penalty in attacks.POSTURE_IN_MELEE.items()},
    **{f"defend_{posture}": penalty for posture, penalty in defenses.POSTURE_IN_DEFENSE.items()},
    **{f"knock_{place}": penalty for place, penalty in injury.MAJOR_WOUND_MODIFIERS.items()},
    **{f"part_{place}": part for place, part in wounds.CRIPPLING_PARTS.items()},
    **{f"aid_{tl}": Damage(1, healing.first_aid_adds(tl)) for tl in range(10)},
    **{f"burst_{shots}": attacks.burst_bonus(shots) for shots in (5, 9, 13, 17, 25, 50)},
    **{f"react_{level}": highest for level, highest in reactions.REACTION_LEVELS.items()},
    **{f"lift_{way}": times for way, times in lifting.MULTIPLES.items()},
    **{f"seconds_{way}": seconds for way, seconds in lifting.SECONDS.items()},
    **{f"load_{level}": times for level, times in enumerate(encumbrance.LOAD_LIMITS)},
    **{f"share_{level}": encumbrance.encumbered_share(level) for level in range(len(encumbrance.LOAD_LIMITS))},
    **{f"climb_{surface}": going.modifier for surface, going in climbing.SURFACES.items()},
    **{f"terrain_{terrain}": factor for terrain, factor in hiking.TERRAIN_FACTORS.items()},
    **{f"{kind}_each": each for kind, (each, _) in FORMULAS.items()},
    **{f"{kind}_less": less for kind, (_, less) in FORMULAS.items()},
    **{f"range_{metres}": -scale_step(metres) for metres in (10, 100)},
    **{f"default_{skill}": skills.DEFAULTS[skill][0][1] for skill in ("climbing", "swimming", "hiking")},
    "determined": attacks.determined(is_ranged=False),
    "determined_ranged": attacks.determined(is_ranged=True),
    "strong": attacks.strong(1),
    "moving": attacks.moving(is_ranged=False),
    "moving_ranged": attacks.moving(is_ranged=True),
    "moving_cap": attacks.MOVING_CAP,
    "aim_2": attacks.aim_bonus(0, 2),
    "aim_3": attacks.aim_bonus(0, 3),
    "most_evaluation": attacks.MOST_EVALUATION,
    "deceptive_step": -attacks.DECEPTIVE_STEP,
    "least_deceptive": attacks.LEAST_DECEPTIVE_SKILL,
    "rapid_strike": attacks.RAPID_STRIKE,
    "low_target": attacks.LOW_TARGET,
    "all_out_defense": defenses.ALL_OUT_DEFENSE,
    "stunned": defenses.STUNNED,
    "retreat_dodge": defenses.retreat_bonus("dodge"),
    "retreat_parry": defenses.retreat_bonus("parry"),
    "retreat_fencing": defenses.retreat_bonus("parry", is_fencing=True),
    "further_parry": defenses.further_parry(1),
    "further_fencing": defenses.further_parry(1, is_fencing=True),
    "defense_base": skills.defense_from(0),
    "default_cap": skills.HIGHEST_ATTRIBUTE_IN_A_DEFAULT,
    "skull_dr": wounds.SKULL_DR,
    "most_shock": -injury.MOST_SHOCK,
    "pain_threshold": injury.HIGH_PAIN_THRESHOLD,
    "certain_death": -injury.CERTAIN_DEATH,
    "knockout": injury.KNOCKOUT_MARGIN,
    "mortal": injury.MORTAL_WOUND_MARGIN,
    "botched_aid": healing.BOTCHED_FIRST_AID,
    "discount_level": healing.FIRST_DISCOUNT_LEVEL,
    "discount_step": healing.DISCOUNT_STEP,
    "fright_cap": reactions.HIGHEST_FRIGHT_LEVEL,
    "fright_reflexes": reactions.REFLEXES_AGAINST_FRIGHT,
    "fright_page": reactions.FRIGHT_TABLE_PAGE,
    "rest_minutes": REST_SECONDS_PER_FP // 60,
    "deliberate": swimming.DELIBERATE_BONUS,
    "throw_aim": throwing.AIM_PENALTY,
    "leadership": hiking.LEAST_LEADERSHIP,
    "running_shove": lifting.lift_multiple("shove", run_up=True),
}
