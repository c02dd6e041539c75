"""Who acts in a message about a fight, against whom, and with which numbers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from assistant.language.frames import Candidate, Subject, groups, named_subjects
from assistant.language.phrase import EDGE, LINKS, Phrase, found_once, is_firm
from assistant.language.scanner import Token
from assistant.language.slots.levels import refuse_leftovers, whole_number
from assistant.language.slots.modifiers import conditions_in, read_modifiers
from assistant.model.names import fold, kind_of
from assistant.model.requests import Check, Modifier
from assistant.model.sheet import Sheet
from assistant.rules.footing import FALLEN

Options: TypeAlias = Mapping[str, tuple[Sequence[Token], int]]
"""By their rule: the words that name each, and its usual value or else its sign."""

_CHARACTERS = ("own", "player", "npc")
_THE_ROLL = ("attack", "defense", "defend", "modifier_noun", "roll_noun", "the_roll")
_BEFORE_A_REASON = ("PREP", "OF", "AT", "OPEN", "BUT", "LINK")


@found_once
def named(phrase: Phrase) -> list[Subject]:
    """In the order said. "The orc" stands for whichever of Orc 1 and Orc 2 the books point to."""
    found = [each for each in named_subjects(phrase) if each.standing in _CHARACTERS or phrase.command]
    kinds = {kind_of(fold(each.who)) for each in found}
    for group in groups(phrase) if phrase.holds("WORD") else ():
        if group.kind not in kinds:
            kinds.add(group.kind)
            found = [each for each in found if each.chunk is not group.chunk]
            found.append(Subject("named", group.kind, group.chunk, phrase.context.standing(group.names[0])))
    return sorted(found, key=lambda each: (each.chunk or EDGE).at)


def is_one_of(subject: Subject, name: str) -> bool:
    return fold(subject.who) in (fold(name), kind_of(fold(name)))


def actors(phrase: Phrase, strikes: bool = False) -> Iterator[tuple[Subject, Sheet]]:
    """Overheard, while a turn order runs, only whoever's turn it is, until that one has had their say."""
    context, fight = phrase.context, phrase.context.fight
    found = [each for each in named(phrase) if each.standing == "own" or context.is_gm or phrase.command]
    found = [_member(phrase, each) for each in found]
    own = context.sheet_of()
    if own and not any(each.who == own.name for each in found):
        found.append(Subject("self", own.name, None, "own"))
    is_done = fight.has_moved and not phrase.has("again", "nth_attack")
    in_turn = (fight.up_next or fight.acting,) if is_done else (fight.acting, fight.up_next)
    for name in in_turn if context.is_gm else ():
        is_unnamed = name and not any(each.who == name or _opens(phrase, each) for each in found)
        if is_unnamed and context.standing(name) == "npc":
            found.append(Subject("self", name, None, "npc"))
            break
    for subject in found:
        sheet = context.sheet_of(subject.who)
        may_act = _turn_of(phrase, subject, strikes) != "other" or (subject.standing == "own" and _rolls_at(phrase))
        if sheet and (phrase.addressed or may_act or sheet.footing.maneuver == "wait"):
            yield subject, sheet


def _rolls_at(phrase: Phrase) -> bool:
    """ "Tiro un dardo all'Orco" would be rolled anyway, and is better rolled as the attack that it is."""
    has_its_terms = phrase.holds("MODIFIER") and phrase.holds("CHARACTER") and phrase.marks(phrase.chunks[0], "attack")
    return has_its_terms or any(is_firm(verb) and phrase.after(verb).type == "SKILL" for verb in phrase.of("ROLL"))


def _member(phrase: Phrase, subject: Subject) -> Subject:
    """ "Il goblin" is the one whose turn it is, or else comes soonest."""
    context, fight = phrase.context, phrase.context.fight
    if not fight.fighters or subject.who in fight.fighters:
        return subject
    at = fight.fighters.index(fight.acting)
    coming = [fight.up_next, *fight.fighters[at:], *fight.fighters[:at]]
    sheets = (context.sheet_of(name) for name in coming if name and is_one_of(subject, name))
    return next((replace(subject, who=each.name) for each in sheets if each and not each.is_(*FALLEN)), subject)


def _turn_of(phrase: Phrase, subject: Subject, strikes: bool) -> str:
    """ "open" is out of turn, where the table has plainly gone on."""
    fight = phrase.context.fight
    if subject.who not in fight.fighters:
        return "none"
    if subject.who in (fight.acting, fight.up_next) or (strikes and _steps_in(phrase, subject)):
        return "own"
    return (
        "open"
        if fight.is_open and (subject.standing == "own" or (subject.standing == "npc" and subject.chunk))
        else "other"
    )


def _steps_in(phrase: Phrase, subject: Subject) -> bool:
    """The GM plays the foes in any order."""
    context, chunk = phrase.context, subject.chunk
    if phrase.addressed or not (context.is_gm and chunk and subject.standing == "npc"):
        return False
    sheet = context.sheet_of(subject.who)
    leads = any(verb.at > chunk.at for verb in phrase.marked("attack", "blow"))
    return leads and is_bare(phrase, chunk) and sheet is not None and not sheet.is_(*FALLEN)


def is_bare(phrase: Phrase, name: Token) -> bool:
    """With no preposition before it."""
    return phrase.before(name).type not in ("PREP", "OF", "AT", "UNDER", "AGAINST")


def _opens(phrase: Phrase, subject: Subject) -> bool:
    """An NPC that is named just before the verb does the deed, whoever's turn it is."""
    chunk = subject.chunk or EDGE
    is_a_doer = subject.standing == "npc" and is_bare(phrase, chunk)
    return is_a_doer and phrase.marks(phrase.after(chunk), "attack", "blow", "maneuver")


def traits_of_actor(phrase: Phrase, actor: Subject, anchor: Token) -> list[str]:
    fight, chunk = phrase.context.fight, actor.chunk
    turn = _turn_of(phrase, actor, True)
    due = fight.awaited[0].kind if fight.awaited else "nothing"
    traits = [f"turn {turn}", f"actor {actor.role} {actor.standing}", f"due {due}"]
    if chunk:
        traits += [
            f"actor first {chunk.at < anchor.at}",
            f"actor between {phrase.before(chunk).type} {phrase.after(chunk).type}",
        ]
        traits.append(f"actor in clause {chunk.clause == anchor.clause}")
    return traits


def owing(phrase: Phrase, names: Sequence[str]) -> list[Subject]:
    """Of those from whom a roll is due, the ones that the sender may mean."""
    context, said = phrase.context, named(phrase)
    if phrase.command:
        return said[:1] or [Subject("self")]
    mine = [name for name in names if context.standing(name) in (("own", "npc") if context.is_gm else ("own",))]
    meant = names if context.is_gm and phrase.addressed else mine
    found = [each for each in said if any(is_one_of(each, name) for name in meant)]
    names_another = context.is_gm and any(each.standing == "npc" for each in said)
    is_hailed = context.is_gm and phrase.after(phrase.chunks[0]).type == "COMMA"
    names_another |= is_hailed and any(each.chunk is phrase.chunks[0] for each in said)
    return found or [Subject("self")] * (bool(mine) and not names_another)


def read_terms(phrase: Phrase, used: Sequence[Token], options: Options) -> Check:
    """Only the modifiers and notes. A number that is given to an option stands for it."""
    options = {**{cue[8:]: (phrase.marked(cue), 0) for cue in phrase.cues if cue.startswith("of_rule:")}, **options}
    free = [each for each in phrase.of("MODIFIER") if each not in used]
    given: dict[Token, Any] = {}
    for modifier in free:
        fitting = (rule for rule, option in options.items() if _is_given_to(phrase, modifier, *option))
        if rule := next((each for each in fitting if each not in given.values()), None):
            given[modifier] = rule
    taken = {*used, *given, *phrase.of("CHARACTER"), *(word for rule in given.values() for word in options[rule][0])}
    modifiers, _ = read_modifiers(_without_known_bonuses(phrase, options), taken)
    refuse_leftovers(phrase, [each for each in phrase.of("NUMBER") if each not in taken], (used or phrase.chunks)[0])
    own = tuple(Modifier(whole_number(phrase, chunk), rule=rule) for chunk, rule in given.items())
    return Check(modifiers=(*own, *modifiers), notes=conditions_in(phrase))


def _without_known_bonuses(phrase: Phrase, options: Options) -> Phrase:
    """In a fight "con il malus" is one that the books already count."""
    for bonus in phrase.of("BONUS") if options else ():
        phrase = phrase.retyped(bonus, "WORD")
    return phrase


def _is_given_to(phrase: Phrase, modifier: Token, words: Sequence[Token], usual: int) -> bool:
    if not words or usual * modifier.value < 0:
        return False
    following = phrase.after(modifier, _BEFORE_A_REASON)
    has_a_reason = following.type in ("WORD", "SKILL", "STAT") and following.clause <= modifier.clause + 1
    has_a_reason = has_a_reason and not (modifier.value == usual and _only_names_the_roll(phrase, following, words))
    is_beside = phrase.before(modifier, LINKS) in words or modifier.value == usual
    return following in words or (is_beside and not has_a_reason)


def _only_names_the_roll(phrase: Phrase, first: Token, words: Sequence[Token]) -> bool:
    """ "+4 to hit" says what the bonus is for, and gives it no reason of its own."""
    rest = [each for each in phrase.clause_of(first) if each.at >= first.at and each.type in ("WORD", "SKILL", "STAT")]
    return all(each in words or phrase.marks(each, *_THE_ROLL) for each in rest)


def affirmed(phrase: Phrase, *cues: str) -> list[Token]:
    """The words of those cues, unless a denial comes just before them."""
    words = phrase.marked(*cues)
    denials = [each for each in phrase.marked("negation") if each not in words]
    return [word for word in words if not any(0 < word.at - no.at <= 3 and no.clause == word.clause for no in denials)]


def number_after(phrase: Phrase, cue: str) -> Token | None:
    return next(
        (each for each in phrase.of("NUMBER") if phrase.marks(phrase.before(each, LINKS | {"PREP"}), cue)), None
    )


def number_before(phrase: Phrase, cue: str) -> Token | None:
    numbers = [each for each in phrase.of("NUMBER") if isinstance(each.value, int)]
    return next(
        (
            each
            for each in numbers
            if any(phrase.marks(w, cue) for w in phrase.span(each.at + 1, each.at + 3) if w.clause == each.clause)
        ),
        None,
    )


def is_a_move(candidate: Candidate, whole: Phrase) -> bool:
    """Any story has someone who aims, a bare name may end a longer blow, and players cheer each other on."""
    traits, names = candidate.traits, [each for each in whole.of("CHARACTER") if not whole.marks(each, "maneuver")]
    if candidate.label == "fight.maneuver.all_out_defense":
        return True
    if not (names or any(each.type == "SKILL" for each in candidate.used)):
        return False
    is_theirs = whole.context.is_gm or whole.context.is_acting or whole.has("me") or not whole.has("again")
    return candidate.label != "fight.attack" or (is_theirs and any(t.startswith(("cued True", "arm ")) for t in traits))
