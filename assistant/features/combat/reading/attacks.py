"""Reads an attack or a feint: who, on whom, with what, where and how."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.combat.arms import natural_weapons
from assistant.features.combat.reading.sides import (
    actors,
    affirmed,
    is_bare,
    is_one_of,
    named,
    number_after,
    number_before,
    read_terms,
    traits_of_actor,
)
from assistant.features.combat.values import UNKNOWN_FOE, Attack, Feint
from assistant.language.frames import Candidate, Frame, Subject, addressed_only, attempt, from_someone_playing
from assistant.language.phrase import EDGE, LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import is_usual, whole_number
from assistant.language.slots.modifiers import edge_of
from assistant.language.slots.places import Place, places
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import Intent, OverLimit
from assistant.model.names import fold
from assistant.model.sheet import Sheet
from assistant.play.levels import weapons_called
from assistant.rules import attacks
from assistant.rules.skills import RANGED_SKILLS, is_an_attack

_VERBS = ("attack", "blow", "feint", "situation:all_out", "rapid", "deceptive", "situation:move_and_attack")
_OPTIONS = (
    "all_out",
    "strong",
    "double",
    "determined",
    "shots",
    "range",
    "unaware",
    "all_attacks",
    "nth_attack",
    "overruled",
)
_SERIES = re.compile(r"[+-]\d{1,2}(?: ?/ ?[+-]\d{1,2})+")
_NOT_PLAIN = ("feint", "asking", "negation", "supposing", "odds")
_NOT_NOW = ("past", "later", "supposing", "you", "you_all", "we", "asking")
_UNREAL = ("planning", "another_time", "conditional", "habit", "refusing", "quoted", "joking")
_NO_ARM = ("advantage", "disadvantage", "circumstance", "condition", "modifier_noun")
_LONGEST_REASON = 3
_SHORTEST_STEM = 4
_MOST_CHOICES = 2


class _Arm(Struct):
    name: str = ""
    key: str = ""
    chunk: Token | None = None
    is_listed: bool = True


def _attacks(phrase: Phrase) -> Iterator[Candidate]:
    if (phrase.command == "maneuver" and not phrase.has("feint")) or _opens_with_undo(phrase):
        return
    if phrase.has("urging") and not (phrase.addressed or phrase.context.is_gm):
        return  # It cheers another player on.
    verbs = [each for each in phrase.marked(*_VERBS) if each.type not in ("MODIFIER", "NUMBER")]
    verbs += _after_aiming(phrase) + _tries_again(phrase) + _weapons_as_verbs(phrase)
    if (
        not (verbs or phrase.command or phrase.holds("DICE", "NUMBER"))
        and phrase.has("damage_word")
        and not _asks_for_damage(phrase)
    ):
        return  # "knife damage on the wolf" is no new attack.
    for actor, sheet, foe in _pairs(phrase, bool(verbs)):
        arms = _unlisted(phrase, sheet) or _in_hand(phrase, _arms(phrase, sheet)) or _natural(phrase, sheet)
        is_expected = phrase.addressed or actor.who in (phrase.context.fight.acting, phrase.context.fight.up_next)
        if not verbs and _tries_another_skill(phrase, sheet):
            continue
        if not (verbs or arms or (is_expected and _may_hold_a_verb(phrase))):
            continue
        for arm in arms[:_MOST_CHOICES] or [_Arm()]:
            near = sorted(verbs, key=lambda verb: abs(verb.at - (foe.chunk or verb).at))
            words = [*near, *filter(None, (arm.chunk, foe.chunk, actor.chunk))] or phrase.chunks[:1]
            traits = [*traits_of_actor(phrase, actor, words[0]), *_traits(phrase, actor, foe, arm, bool(verbs))]
            traits += _traits_of_foe(phrase, actor, foe, [*near, *filter(None, [arm.chunk])], "turn own" in traits)
            traits += ["is set apart"] * (
                foe.chunk is None and arm.chunk is not None and _is_at_the_same_foe(phrase, near)
            )
            if phrase.has("feint") and sheet.system == "gurps":
                used = [*phrase.marked("feint"), *words, *phrase.of("MODIFIER")]
                yield replace(
                    attempt("fight.feint", used, traits, partial(_feint, phrase, actor, foe, arm, used)), subject=foe
                )
            for place in _places(phrase, sheet) if not (phrase.command and phrase.has("feint")) else ():
                used = [
                    *words,
                    *phrase.marked(*_OPTIONS),
                    *phrase.measures("length"),
                    *phrase.measures("times"),
                    *([place.chunk] if place else ()),
                ]
                own = [*traits, *_traits_of_place(phrase, place, words[0])]
                fill = partial(_attack, phrase, actor, sheet, foe, arm, place, used)
                command = f"attack {actor.who} {foe.who}" if foe.chunk and not (place or phrase.has(*_OPTIONS)) else ""
                counted = [*used, *phrase.of("MODIFIER"), *phrase.of("ROLL"), *phrase.of("NUMBER")]
                counted += phrase.marked("again")
                counted += [*phrase.of("THEN"), *phrase.marked("damage_word")] if _asks_for_damage(phrase) else []
                yield replace(attempt("fight.attack", counted, own, fill, command), subject=foe)


def _tries_another_skill(phrase: Phrase, sheet: Sheet) -> bool:
    """ "gli punto la sciabola alla gola e provo a intimidirlo"."""
    tried = [phrase.after(verb, ("AT", "PREP", "OF")) for verb in phrase.of("ROLL")]
    skills = [each for each in tried if each.type == "SKILL" and not is_an_attack(each.value)]
    return any(not weapons_called(sheet, phrase.quote(each), each.value) for each in skills)


def _opens_with_undo(phrase: Phrase) -> bool:
    """ "annulla l'ultimo attacco di Luca"."""
    return not phrase.command and phrase.has("undo") and phrase.has_in_clause(phrase.chunks[0], "undo")


def _weapons_as_verbs(phrase: Phrase) -> list[Token]:
    """ "I knife him again", in a fight."""
    skills = [each for each in phrase.of("SKILL") if phrase.marks(phrase.after(each), "someone")]
    return [each for each in skills if is_an_attack(each.value) and phrase.context.turn_order_runs]


def _tries_again(phrase: Phrase) -> list[Token]:
    """ "il granchio ci riprova su Borin", in a fight."""
    verbs = [each for each in phrase.marked("retry", "again") if phrase.context.turn_order_runs]
    leads = ("UNDER", "AGAINST", *["PREP"] * (phrase.chunks[0].type == "CHARACTER"))
    return [each for each in verbs if phrase.after(each, leads).type == "CHARACTER"]


def _is_at_the_same_foe(phrase: Phrase, verbs: list[Token]) -> bool:
    """ "lo colpisco con lo stocco"."""
    blows = [each for each in verbs if phrase.is_stated(each) and not phrase.sentence_of(each).has(*_UNREAL)]
    return phrase.has("the_same_foe") and any(not phrase.has_in_clause(each, *_NOT_NOW) for each in blows)


def _after_aiming(phrase: Phrase) -> list[Token]:
    """In "miro alla testa e tiro" the roll verb is the shot."""
    aims = phrase.marked("maneuver:aim")
    return [
        each
        for each in (phrase.of("ROLL") if aims else ())
        if each.at > aims[0].at
        and is_firm(each)
        and phrase.before(each).type == "AND"
        and (phrase.after(each).type in ("EDGE", "COMMA", "STOP") or phrase.after(each).value == "with")
    ]


def _plain_order(phrase: Phrase) -> Iterator[Candidate]:
    """ "attacco l'Orco alla gamba con la spada al buio -3" to the assistant, and nothing else, is not weighed."""
    names, last = phrase.of("CHARACTER"), phrase.chunks[-1]
    is_begun = phrase.marks(phrase.chunks[0], "attack") and names == phrase.chunks[1:2]
    if not (phrase.addressed and is_begun and names) or phrase.context.is_gm or phrase.has(*_NOT_PLAIN):
        return
    fullest = next(_attacks(phrase), None)
    if fullest and "doubt" not in fullest.traits and phrase.context.standing(names[0].value) == "npc":
        rest = [
            each
            for each in phrase.chunks
            if each not in fullest.used and each.type not in ("PREP", "AT", "OF", "UNDER")
        ]
        is_a_reason = last.type == "MODIFIER" and all(
            each.type == "WORD" and each.at >= last.at - _LONGEST_REASON for each in rest
        )
        if (not rest or is_a_reason) and not phrase.holds("NUMBER", "ROLL") and not places(phrase)[1:]:
            yield fullest


def _may_hold_a_verb(phrase: Phrase) -> bool:
    """People have more words for a blow than any list. One that has another meaning here is not among them."""
    known = phrase.marked(*phrase.cues) if not phrase.command else []
    return not known or phrase.has("place") or any(each not in known for each in phrase.of("WORD") + phrase.of("ROLL"))


def _pairs(phrase: Phrase, has_a_verb: bool) -> Iterator[tuple[Subject, Sheet, Subject]]:
    said, fight = named(phrase), phrase.context.fight
    for actor, sheet in actors(phrase, strikes=has_a_verb and bool(said[1:])):
        foes = [each for each in said if not is_one_of(each, actor.who) or each.chunk is not actor.chunk]
        foes = [each for each in foes if each.who != actor.who]
        if phrase.command:
            # "/attack A B", or "/attack B".
            if (actor.chunk is said[0].chunk) if said[1:] else actor.chunk is None:
                yield actor, sheet, replace(foes[-1], role="foe") if foes else Subject("foe")
            continue
        objects = [each for each in foes if _is_struck(phrase, each)]
        for foe in objects if len(objects) == 1 else foes:
            previous = phrase.before(foe.chunk or EDGE)
            is_an_ally = (foe.standing == "npc") == (actor.standing == "npc")
            if _is_the_subject(phrase, foe, actor):
                continue
            is_company = previous.value == "with" and not phrase.marks(phrase.before(previous), "retry", "attack")
            if not (is_company or (is_an_ally and not phrase.addressed and foes[1:])):
                yield actor, sheet, replace(foe, role="foe")
        is_known = sheet.footing.target is not None and (phrase.has("the_same_foe") or not phrase.holds("NUMBER"))
        is_known = is_known or (actor.standing == "own" and phrase.has("the_same_foe"))
        is_known = is_known or phrase.has("unknown_one") or bool(fight.fighters and not phrase.holds("NUMBER"))
        is_free = not any(actor.who in (each.who, each.other) for each in fight.awaited)
        if not foes and has_a_verb and is_known and is_free and actor.who in (fight.acting, fight.up_next):
            yield actor, sheet, Subject("foe", UNKNOWN_FOE * phrase.has("unknown_one"))


def _is_struck(phrase: Phrase, foe: Subject) -> bool:
    """In "ignoro il Troll, attacco l'Orco" only one name follows a verb of attack in its clause."""
    chunk = foe.chunk or EDGE
    return any(verb.at < chunk.at and verb.clause == chunk.clause for verb in phrase.marked("attack", "blow"))


def _is_the_subject(phrase: Phrase, first: Subject, second: Subject) -> bool:
    """In "A attacks B" it is not B who attacks, whoever's turn it is."""
    if not (first.chunk and second.chunk and first.chunk.at < second.chunk.at):
        return False
    has_a_verb = any(first.chunk.at < verb.at < second.chunk.at for verb in phrase.marked(*_VERBS))
    is_passive = phrase.marks(phrase.before(second.chunk), "from")
    is_an_object = not is_bare(phrase, second.chunk) or phrase.marks(phrase.before(second.chunk), *_VERBS)
    is_tied = first.chunk.clause == second.chunk.clause or is_an_object
    return has_a_verb and is_bare(phrase, first.chunk) and not is_passive and is_tied


def _traits_of_foe(phrase: Phrase, actor: Subject, foe: Subject, words: list[Token], is_in_turn: bool) -> list[str]:
    """ "Plain" is a blow that is stated, in turn, with a foe for its object."""
    if not words:
        return []
    if foe.chunk is None:
        is_real = phrase.is_stated(words[0]) and not phrase.has_in_clause(words[0], *_NOT_NOW)
        is_real = (
            is_real
            and is_in_turn
            and phrase.marks(words[0], *_VERBS)
            and not phrase.sentence_of(words[0]).has(*_UNREAL)
        )
        return [f"unnamed {is_real} {phrase.has('unknown_one')} {phrase.has('the_same_foe')} {len(words) > 1}"]
    chunk, blow = foe.chunk, words[0]
    lead = phrase.before(chunk)
    is_near = all(each.type not in ("CHARACTER", "STOP") for each in phrase.between(blow, chunk))
    is_an_object = blow.at < chunk.at and is_near and (chunk.clause == blow.clause or phrase.marks(lead, "dealt_to"))
    doer = phrase.before(blow)
    is_anothers = doer.type == "CHARACTER" and doer is not actor.chunk
    start, end = phrase.before(phrase.clause_of(blow)[0]).end, chunk.end
    is_real = phrase.is_stated(blow) and not phrase.has_between(start, end, *_NOT_NOW)
    is_a_foe = (foe.standing == "npc") != (actor.standing == "npc")
    is_plain = is_an_object and is_in_turn and is_real and is_a_foe and not is_anothers
    is_plain = is_plain and phrase.marks(blow, *_VERBS) and not phrase.sentence_of(blow).has(*_UNREAL)
    return [f"object {is_an_object} {not is_bare(phrase, chunk)}", *["is plain"] * is_plain]


def _traits(phrase: Phrase, actor: Subject, foe: Subject, arm: _Arm, has_a_verb: bool) -> list[str]:
    is_an_ally = (foe.standing == "npc") == (actor.standing == "npc")
    traits = [f"cued {has_a_verb} {arm.chunk is not None}", f"foe {foe.chunk is not None} ally {is_an_ally}"]
    if arm.chunk:
        traits.append(f"arm after {phrase.before(arm.chunk).type} {phrase.before(arm.chunk).value == 'with'}")
    if not arm.is_listed:
        traits.append("with its own bonus")
    if actor.chunk and foe.chunk:
        traits.append(f"actor before foe {actor.chunk.at < foe.chunk.at}")
    return traits


def _arms(phrase: Phrase, sheet: Sheet) -> list[_Arm]:
    """By name, or by a word made of one: "martellata", "accoltello"."""
    found: dict[str, _Arm] = {}
    for chunk in phrase.of("SKILL"):
        name, weapons = phrase.quote(chunk), weapons_called(sheet, phrase.quote(chunk), chunk.value)
        is_learned = any(each.key == chunk.value for each in sheet.traits) or phrase.before(chunk).value == "with"
        is_a_bash = chunk.value == "shield" and phrase.before(chunk).type == "OF"
        if weapons or ((is_an_attack(chunk.value) or is_a_bash) and is_learned):
            found.setdefault(weapons[0].name if weapons else name, _Arm(name, chunk.value, chunk))
    for chunk in [each for each in phrase.chunks if each.type in ("WORD", "ROLL", "SKILL")] if not found else ():
        said = fold(phrase.quote(chunk))
        for weapon in sheet.weapons[: 8 * _MOST_CHOICES]:
            words = [word for word in fold(weapon.name).split() if len(word) >= _SHORTEST_STEM - 1]
            is_made_of = any(word[: max(_SHORTEST_STEM, len(word) - 1)] in said for word in words)
            if is_made_of or (len(said) >= _SHORTEST_STEM and fold(weapon.name).endswith(said)):
                found.setdefault(weapon.name, _Arm(weapon.name, fold(weapon.name), chunk))
    return list(found.values())


def _in_hand(phrase: Phrase, arms: list[_Arm]) -> list[_Arm]:
    """Not one that is put away. Of several, the one that follows "with", or else the one that is drawn."""
    held = [each for each in arms if not phrase.marks(phrase.before(each.chunk or EDGE), "puts_away")]
    wielded = [each for each in held if phrase.before(each.chunk or EDGE).value == "with"]
    drawn = [each for each in held if phrase.marks(phrase.before(each.chunk or EDGE), "draws")]
    return wielded or drawn[-1:] or held


def _natural(phrase: Phrase, sheet: Sheet) -> list[_Arm]:
    """Whoever bites does so with their bite."""
    part = phrase.choice("strikes_with")
    weapons = natural_weapons(sheet, part) if part else []
    return [_Arm(each.name, fold(each.name), phrase.first_marked("strikes_with")) for each in weapons[:1]]


def _unlisted(phrase: Phrase, sheet: Sheet) -> list[_Arm]:
    """A d20 spell that brings its own bonus: "con dardo tracciante +5"."""
    leads = [*phrase.of("PREP"), *phrase.of("ROLL"), EDGE] if sheet.system == "d20" and phrase.holds("MODIFIER") else []
    for lead in leads:
        rest = phrase.chunks if lead is EDGE else phrase.span(lead.at + 1)
        words = list(takewhile(lambda each: each.type in ("WORD", "OF"), rest))
        is_aimed = lead is EDGE and bool(words[1:]) and phrase.after(words[-1]).type in ("UNDER", "AGAINST")
        is_a_means = is_aimed or lead.value == "with" or phrase.marks(lead, "cast")
        is_a_name = 0 < len(words) <= _LONGEST_REASON and not any(phrase.marks(each, *_NO_ARM) for each in words)
        is_new = is_a_name and not any(words[-1].word in fold(each.name) for each in sheet.weapons)
        if is_a_means and is_new and _bonus_to_hit(phrase, words[-1]):
            return [_Arm(phrase.quote(*words), fold(phrase.quote(*words)), words[-1], is_listed=False)]
    return []


def _bonus_to_hit(phrase: Phrase, name: Token) -> Token | None:
    """With dice of damage of its own, unlike the "+1" of "con benedizione +1"."""
    bonuses = [each for each in phrase.of("MODIFIER") if each.at > name.at and each.value > 0]
    return bonuses[0] if len(bonuses) == 1 and any(each.at > bonuses[0].at for each in phrase.of("DICE")) else None


def _places(phrase: Phrase, sheet: Sheet) -> list[Place | None]:
    found = [each for each in places(phrase) if sheet.system == "gurps" and phrase.before(each.chunk).value != "with"]
    if phrase.command:
        return [found[0] if found else None]
    found = [each for each in found if not _sets_the_scene(phrase, each.chunk)]
    is_aimed = any(
        each.tie and phrase.marks(phrase.before(each.chunk, ("PREP", "AT")), "maneuver:aim") for each in found
    )
    return [*found[:_MOST_CHOICES], *[None] * (not is_aimed)]


def _sets_the_scene(phrase: Phrase, place: Token) -> bool:
    """ "col sangue negli occhi sparo"."""
    clause = phrase.clause_of(place)
    is_early = not any(phrase.marks(each, *_VERBS, "maneuver") for each in clause if each.at < place.at)
    return is_early and clause[0].value == "with" and clause[1].type == "WORD"


def _traits_of_place(phrase: Phrase, place: Place | None, anchor: Token) -> list[str]:
    if place is None:
        return [f"leaves a place {each.tie} {each.chunk.clause == anchor.clause}" for each in places(phrase)]
    chunk = place.chunk
    traits = [
        f"place {place.tie}",
        f"place {place.tie} {chunk.clause == anchor.clause}",
        f"place after {phrase.before(chunk).word}",
    ]
    is_a_reason = any(each.at < chunk.at and each.clause == chunk.clause for each in phrase.of("MODIFIER"))
    return [
        *traits,
        f"place in a reason {is_a_reason}",
        f"place lead {chunk.lead}",
        f"place early {chunk.clause < anchor.clause}",
    ]


def _feint(phrase: Phrase, actor: Subject, foe: Subject, arm: _Arm, used: list[Token]) -> Feint:
    terms = read_terms(phrase, [each for each in used if each.type != "MODIFIER"], {})
    return Feint(
        replace(terms, name=arm.name, key=arm.key, who=actor.who), foe.who, is_overruled=phrase.has("overruled")
    )


def _attack(
    phrase: Phrase, actor: Subject, sheet: Sheet, foe: Subject, arm: _Arm, place: Place | None, used: list[Token]
) -> Intent:
    used = list(used)
    said = [
        each
        for each in ("unarmed", "shot", "melee")
        if any(c.type != "MODIFIER" for c in phrase.marked(f"blow:{each}"))
    ]
    manner: Any = (
        (said[0] if len(said) == 1 or (said[0] == "unarmed" and not arm.chunk) else phrase.choice("blow"))
        if said
        else ""
    )
    manner = manner or "shot" * any(phrase.marks(each, "feat:throw") for each in _after_aiming(phrase))
    fields: dict[str, Any] = {"foe": foe.who, "manner": manner, "is_overruled": phrase.has("overruled")}
    fields |= _damage(phrase, used) | _count(phrase, used, sheet)
    if sheet.system == "gurps" and _maneuver(phrase)["all_out"] == "double" and fields.get("count") == 2:
        del fields["count"]  # The two blows are the maneuver's own.
    if max(fields.get("count", 1), len(fields.get("bonuses", ()))) > ROLLS_PER_MESSAGE:
        return OverLimit("rolls")
    level = _level(phrase, arm, sheet, used)
    if sheet.system == "d20":
        armor_class = next((each for each in phrase.of("NUMBER") if label_of(each) == "TARGET"), None)
        fields["nth"] = int(phrase.choice("nth_attack") or 1) - 1
        fields |= {"edge": edge_of(phrase), "armor_class": armor_class and whole_number(phrase, armor_class)}
        terms = read_terms(phrase, [*used, *filter(None, [armor_class])], {})
    else:
        fields |= _maneuver(phrase) | _shot(phrase, used) | {"deceptive": _deception(phrase, used)}
        fields["usage"] = next((each for each in ("thrust", "swing") if phrase.has(each)), "")
        fields |= {"location": place.location} if place else {}
        is_shot = manner == "shot" or arm.key in RANGED_SKILLS
        used += _strong_bonus(phrase) if fields["all_out"] == "strong" else []
        options = {
            "all_out": (phrase.marked("situation:all_out", "all_out", "determined"), attacks.determined(is_shot)),
            "moving": (phrase.marked("situation:move_and_attack"), attacks.moving(False)),
            "rapid_strike": (phrase.marked("rapid"), attacks.RAPID_STRIKE),
            "range": ([*phrase.measures("length"), *phrase.marked("range")], -1000),
            **({place.location: ([place.chunk], attacks.TO_HIT[place.location])} if place else {}),
        }
        terms = read_terms(phrase, used, options)
    return Attack(replace(terms, name=arm.name, key=arm.key, who=actor.who, level=level), **fields)


def _level(phrase: Phrase, arm: _Arm, sheet: Sheet, used: list[Token]) -> int | None:
    """The number straight after the weapon: "Spada 14", "Stocco +6"."""
    number = phrase.after(arm.chunk, LINKS) if arm.chunk else EDGE
    if not arm.is_listed:
        number, is_its_own = _bonus_to_hit(phrase, arm.chunk or EDGE) or EDGE, True
    elif sheet.system == "d20":
        weapons = weapons_called(sheet, arm.name, arm.key)
        own = [bonus for each in weapons for bonus in each.further]
        own += [each.level for each in weapons if each.level is not None and phrase.before(number) is arm.chunk]
        is_its_own = number.type == "MODIFIER" and number.value in own
    else:
        is_its_own = (
            number.type == "NUMBER"
            and is_usual(number)
            and number.label is arm.chunk
            and not phrase.marks(phrase.after(number), "shots")
        )
    if not is_its_own or number in used:
        return None
    used.append(number)
    return whole_number(phrase, number)


def _asks_for_damage(phrase: Phrase) -> bool:
    return bool(affirmed(phrase, "damage_word")) and (phrase.holds("THEN") or phrase.has("supposing", "along"))


def _damage(phrase: Phrase, used: list[Token]) -> dict[str, Any]:
    dice = [
        each for each in phrase.of("DICE") if each.word not in ("3d", "3d6", "d20", "1d20") or phrase.has("damage_word")
    ]
    used += phrase.of("DICE")
    if any(phrase.marks(phrase.after(each, ("OF",)), "extra") for each in dice):
        return {}  # They go on top of the weapon's, when the damage is due.
    is_asked = _asks_for_damage(phrase)
    harm = phrase.choice("harm_type") or ""
    return {"with_damage": is_asked or bool(dice), "damage": f"{phrase.quote(dice[-1])} {harm}".strip() if dice else ""}


def _count(phrase: Phrase, used: list[Token], sheet: Sheet) -> dict[str, Any]:
    if sheet.system == "d20" and (series := _SERIES.search(phrase.text)):
        used += [each for each in phrase.chunks if series.start() <= each.start < series.end()]
        return {"bonuses": tuple(int(each) for each in series[0].split("/"))}
    if number := number_before(phrase, "attacks"):
        used.append(number)
        return {"count": max(number.value, 1)}
    times = [each for each in phrase.measures("times") if not phrase.has_in_clause(each, "past")]
    if times or phrase.has("twice"):
        return {"count": max(int(times[0].value[1]), 1) if times else 2}
    return {"count": 0} if phrase.has("all_attacks") and sheet.system == "d20" else {}


def _maneuver(phrase: Phrase) -> dict[str, Any]:
    alone = [
        each for each in affirmed(phrase, "all_out") if phrase.after(each, LINKS).type not in ("MODIFIER", "NUMBER")
    ]
    is_all_out = bool(affirmed(phrase, "situation:all_out") or alone) and not phrase.has("all_out_defense")
    is_twice = phrase.has("twice") or any(each.value[1] == 2 for each in phrase.measures("times"))
    kind = next((each for each in ("double", "strong") if phrase.has(each)), "double" if is_twice else "determined")
    return {
        "all_out": kind if is_all_out else "",
        "moving": bool(affirmed(phrase, "situation:move_and_attack")),
        "rapid": bool(affirmed(phrase, "rapid")),
        "unaware": phrase.has("unaware"),
    }


def _strong_bonus(phrase: Phrase) -> list[Token]:
    """The "+2 damage" that the option gives anyway."""
    bonuses = [each for each in phrase.of("MODIFIER") if each.value == attacks.strong(1)]
    return [each for each in bonuses if phrase.marks(phrase.after(each, ("PREP", "OF", "AT")), "damage_word")]


def _shot(phrase: Phrase, used: list[Token]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if lengths := phrase.measures("length"):
        found["metres"] = lengths[-1].value[1]
    elif distance := number_after(phrase, "range"):
        used.append(distance)
        found["metres"] = distance.value
    if (shots := number_before(phrase, "shots") or number_after(phrase, "burst")) and shots not in used:
        used.append(shots)
        found |= {} if phrase.has("rapid", "double") else {"shots": max(whole_number(phrase, shots), 1)}
    return found


def _deception(phrase: Phrase, used: list[Token]) -> int:
    """What it takes off the skill. People give that, what it takes off the defense, or both."""
    if not affirmed(phrase, "deceptive"):
        return 0
    numbers = [each for each in phrase.of("MODIFIER") if each.value < 0]
    said = [
        each for each in numbers if not phrase.marks(phrase.after(each, ("PREP", "OF")), "circumstance", "condition")
    ]
    pairs = [(own, theirs) for own in said for theirs in said if own.value == attacks.DECEPTIVE_STEP * theirs.value]
    used += pairs[0] if pairs else said[:1]
    if pairs or not said:
        return -whole_number(phrase, pairs[0][0]) if pairs else attacks.DECEPTIVE_STEP
    is_theirs = said[0].value % attacks.DECEPTIVE_STEP or phrase.has_between(
        said[0].end, phrase.clause_range(said[0])[1], "defense", "defend"
    )
    return -whole_number(phrase, said[0]) * (attacks.DECEPTIVE_STEP if is_theirs else 1)


FRAMES = [
    Frame("fight.plain", "attack CHARACTER", _plain_order, addressed_only, is_exact=True),
    Frame(
        "fight.attack",
        "CHARACTER | attack | blow | feint | SKILL",
        _attacks,
        from_someone_playing,
        ["attack", "maneuver"],
        supersedes=("roll.check", "roll.d20", "roll.action", "follow.too", "follow.again"),
    ),
]
