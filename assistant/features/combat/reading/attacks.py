"""Reads an attack or a feint: who, on whom, with what, where and how."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.features.combat.reading.attack_terms import after_aiming, asks_for_damage, attack_of, feint_of
from assistant.features.combat.reading.sides import (
    actors,
    is_bare,
    is_one_of,
    named,
    traits_of_actor,
)
from assistant.features.combat.reading.weapons import (
    MOST_CHOICES,
    Arm,
    arms_named,
    casts_something_else,
    weapons_in_turn,
)
from assistant.features.combat.values import UNKNOWN_FOE, Attack
from assistant.language.frames import Candidate, Frame, Subject, addressed_only, attempt, from_someone_playing, groups
from assistant.language.phrase import EDGE, Phrase
from assistant.language.scanner import Token
from assistant.language.slots.places import Place, places
from assistant.limits import ROLLS_PER_MESSAGE
from assistant.model.intent import InOrder
from assistant.model.sheet import Sheet
from assistant.play.levels import weapons_called
from assistant.rules.footing import FALLEN
from assistant.rules.skills import is_an_attack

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
_LONGEST_REASON = 3
_NOT_PLAIN = ("feint", "asking", "negation", "supposing", "odds")
_NOT_NOW = ("past", "later", "supposing", "you", "you_all", "we", "asking")
_UNREAL = ("planning", "another_time", "conditional", "habit", "refusing", "quoted", "joking")


def _attacks(phrase: Phrase) -> Iterator[Candidate]:
    if (phrase.command == "maneuver" and not phrase.has("feint")) or phrase.opens_with("undo"):
        return
    if phrase.has("urging") and not (phrase.addressed or phrase.context.is_gm):
        return  # It cheers another player on.
    verbs = [each for each in phrase.marked(*_VERBS) if each.type not in ("MODIFIER", "NUMBER")]
    verbs = [each for each in verbs if not phrase.marks(each, "added_damage")]
    if any(phrase.marks(phrase.after(each), "past") and phrase.marks(each, "attack") for each in verbs[:1]):
        return  # "Wren's attack was at the torso" is about one that has been made.
    verbs += after_aiming(phrase) + _tries_again(phrase) + _weapons_as_verbs(phrase)
    if (
        not (verbs or phrase.command or phrase.holds("DICE", "NUMBER"))
        and phrase.has("damage_word")
        and not asks_for_damage(phrase)
    ):
        return  # "knife damage on the wolf" is no new attack.
    for actor, sheet, foe in _pairs(phrase, bool(verbs)):
        arms = arms_named(phrase, sheet)
        is_expected = phrase.addressed or actor.who in (phrase.context.fight.acting, phrase.context.fight.up_next)
        if _is_upstaged(phrase, actor, verbs) or (not verbs and _tries_another_skill(phrase, sheet)):
            continue
        if _recalls_a_blow(phrase, actor, foe, verbs):
            continue
        if casts_something_else(phrase, sheet) or (not verbs and arms and _are_apart(phrase, arms[0], foe)):
            continue
        if not (verbs or arms or (is_expected and _may_hold_a_verb(phrase))):
            continue
        for arm in arms[:MOST_CHOICES] or [Arm()]:
            near = sorted(verbs, key=lambda verb: abs(verb.at - (foe.chunk or verb).at))
            words = [*near, *filter(None, (arm.chunk, foe.chunk, actor.chunk))] or phrase.chunks[:1]
            traits = [*traits_of_actor(phrase, actor, words[0]), *_traits(phrase, actor, foe, arm, bool(verbs))]
            traits += _traits_of_foe(phrase, actor, foe, [*near, *filter(None, [arm.chunk])], "turn own" in traits)
            traits += ["is set apart"] * (
                foe.chunk is None and arm.chunk is not None and _is_at_the_same_foe(phrase, near)
            )
            if phrase.has("feint") and sheet.system == "gurps" and not _is_withdrawn(phrase):
                used = [*phrase.marked("feint"), *words, *phrase.of("MODIFIER")]
                yield replace(
                    attempt("fight.feint", used, traits, partial(feint_of, phrase, actor, foe, arm, used)), subject=foe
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
                fill = partial(attack_of, phrase, actor, sheet, foe, arm, place, used)
                command = f"attack {actor.who} {foe.who}" if foe.chunk and not (place or phrase.has(*_OPTIONS)) else ""
                counted = [*used, *phrase.of("MODIFIER"), *phrase.of("ROLL"), *phrase.of("NUMBER")]
                counted += phrase.marked("again", *("advantage", "disadvantage", "place") * (sheet.system == "d20"))
                counted += [*phrase.of("THEN"), *phrase.marked("damage_word")] if asks_for_damage(phrase) else []
                found = replace(attempt("fight.attack", counted, own, fill, command), subject=foe)
                yield _with_both_weapons(phrase, sheet, arm, _by_each_of_them(phrase, actor, found))


def _with_both_weapons(phrase: Phrase, sheet: Sheet, arm: Arm, found: Candidate) -> Candidate:
    """A d20 monster's "artigli su Brom e poi lo morde"."""
    blow = found.intent
    if not (isinstance(blow, Attack) and sheet.system == "d20" and phrase.context.is_gm and blow.count == 1):
        return found
    pair = weapons_in_turn(phrase, sheet)
    if not pair or arm.name not in (each.name for each in pair) or phrase.holds("DICE", "MODIFIER"):
        return found
    blows = tuple(replace(blow, check=replace(blow.check, name=each.name, key=each.key)) for each in pair)
    return replace(found, intent=InOrder(blows), used=[*found.used, *filter(None, (each.chunk for each in pair))])


def _by_each_of_them(phrase: Phrase, actor: Subject, found: Candidate) -> Candidate:
    """The GM's "i due goblin attaccano entrambi Brom" is a blow from each one who can strike."""
    context, blow = phrase.context, found.intent
    doers = [each for each in groups(phrase) if each.is_plural and actor.who in each.names]
    group = next((each for each in doers if actor.chunk in (None, each.chunk) and is_bare(phrase, each.chunk)), None)
    if group is None or not (isinstance(blow, Attack) and blow.foe and context.is_gm):
        return found
    counts = [each.value for each in phrase.of("NUMBER") if each.at == group.chunk.at - 1]
    at = context.fight.fighters.index(actor.who) if actor.who in context.fight.fighters else 0
    sheets = map(context.sheet_of, (*context.fight.fighters[at:], *context.fight.fighters[:at]))
    able = [each.name for each in sheets if each and each.name in group.names and not each.is_(*FALLEN, "stunned")]
    able = able[: min(int(counts[0]) if counts else len(able), ROLLS_PER_MESSAGE)]
    return replace(found, intent=InOrder(tuple(map(blow.made_by, able)))) if able[1:] else found


def _is_upstaged(phrase: Phrase, actor: Subject, verbs: list[Token]) -> bool:
    """In "Orc 1 lies there. Orc 2 stabs at Wren" the blow's own sentence opens with who strikes."""
    opening = phrase.sentence_of(verbs[0]).chunks[0] if verbs and actor.chunk else EDGE
    is_another = opening.type == "CHARACTER" and opening.value != actor.who and opening.at < verbs[0].at
    return is_another and (actor.chunk or EDGE).at < opening.at and phrase.after(opening).type not in ("COMMA", "COLON")


def _recalls_a_blow(phrase: Phrase, actor: Subject, foe: Subject, verbs: list[Token]) -> bool:
    """An overheard "sorry about the stabbing", between friends."""
    are_friends = actor.standing != "npc" and foe.standing == "player"
    return are_friends and bool(verbs) and not phrase.addressed and all(each.lead == "the" for each in verbs)


def _is_withdrawn(phrase: Phrase) -> bool:
    """ "con finta... no, senza finta"."""
    return any(phrase.marks(phrase.before(each), "negation") for each in phrase.marked("feint")[-1:])


def _are_apart(phrase: Phrase, arm: Arm, foe: Subject) -> bool:
    """ "frugo l'orco. E raccolgo l'arco", with no fight on."""
    is_apart = arm.chunk and foe.chunk and foe.chunk not in phrase.sentence_of(arm.chunk).chunks
    return bool(is_apart) and not phrase.context.turn_order_runs


def _tries_another_skill(phrase: Phrase, sheet: Sheet) -> bool:
    """ "gli punto la sciabola alla gola e provo a intimidirlo"."""
    tried = [phrase.after(verb, ("AT", "PREP", "OF")) for verb in phrase.of("ROLL")]
    skills = [each for each in tried if each.type == "SKILL" and not is_an_attack(each.value)]
    return any(not weapons_called(sheet, phrase.quote(each), each.value) for each in skills)


def _weapons_as_verbs(phrase: Phrase) -> list[Token]:
    """ "I knife him again", in a fight."""
    skills = [each for each in phrase.of("SKILL") if phrase.marks(phrase.after(each), "someone", "the_same_foe")]
    skills = [each for each in skills if not phrase.marks(phrase.after(each), "again") and is_an_attack(each.value)]
    return skills if phrase.context.turn_order_runs else []


def _tries_again(phrase: Phrase) -> list[Token]:
    """ "il granchio ci riprova su Borin", in a fight."""
    verbs = [each for each in phrase.marked("retry", "again") if phrase.context.turn_order_runs]
    leads = ("UNDER", "AGAINST", *["PREP"] * (phrase.chunks[0].type == "CHARACTER"))
    return [each for each in verbs if phrase.after(each, leads).type == "CHARACTER"]


def _is_at_the_same_foe(phrase: Phrase, verbs: list[Token]) -> bool:
    """ "lo colpisco con lo stocco"."""
    blows = [each for each in verbs if phrase.is_stated(each) and not phrase.sentence_of(each).has(*_UNREAL)]
    return phrase.has("the_same_foe") and any(not phrase.has_in_clause(each, *_NOT_NOW) for each in blows)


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
            is_company = is_company or (is_an_ally and previous.type == "OF" and not phrase.addressed)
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
    is_curt = blow is phrase.clause_of(blow)[0] and phrase.after(blow) is lead and lead.type in ("UNDER", "AGAINST")
    is_a_blow = phrase.marks(blow, *_VERBS) or (is_curt and blow.type == "SKILL")  # "stocco sull'Orco"
    is_plain = is_plain and is_a_blow and not phrase.sentence_of(blow).has(*_UNREAL)
    return [f"object {is_an_object} {not is_bare(phrase, chunk)}", *["is plain"] * is_plain]


def _traits(phrase: Phrase, actor: Subject, foe: Subject, arm: Arm, has_a_verb: bool) -> list[str]:
    is_an_ally = (foe.standing == "npc") == (actor.standing == "npc")
    traits = [f"cued {has_a_verb} {arm.chunk is not None}", f"foe {foe.chunk is not None} ally {is_an_ally}"]
    if arm.chunk:
        traits.append(f"arm after {phrase.before(arm.chunk).type} {phrase.before(arm.chunk).value == 'with'}")
    if not arm.is_listed:
        traits.append("with its own bonus")
    if actor.chunk and foe.chunk:
        traits.append(f"actor before foe {actor.chunk.at < foe.chunk.at}")
    return traits


def _places(phrase: Phrase, sheet: Sheet) -> list[Place | None]:
    found = [each for each in places(phrase) if sheet.system == "gurps" and phrase.before(each.chunk).value != "with"]
    if phrase.command:
        return [found[0] if found else None]
    found = [each for each in found if not (_sets_the_scene(phrase, each.chunk) or _is_in_a_remark(phrase, each))]
    is_aimed = any(
        each.tie and phrase.marks(phrase.before(each.chunk, ("PREP", "AT")), "maneuver:aim") for each in found
    )
    return [*found[:MOST_CHOICES], *[None] * (not is_aimed)]


def _is_in_a_remark(phrase: Phrase, place: Place) -> bool:
    """ "spadata all'Orco, giù le mani da mia cugina"."""
    clause = phrase.clause_of(place.chunk)
    words = [each for each in clause if each.type == "WORD" and not phrase.marks(each, "place")]
    is_of_the_blow = any(
        each.type in ("CHARACTER", "SKILL", "MODIFIER") or phrase.marks(each, *_VERBS, "maneuver") for each in clause
    )
    return (
        len(words) > 1 and not is_of_the_blow and phrase.before(place.chunk).type not in ("PREP", "AT", "OF", "UNDER")
    )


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
