"""Finds who an amount of damage or healing falls on, where the order of the words settles it."""

from collections.abc import Sequence

from assistant.language.phrase import BREAKS, EDGE, Phrase, is_firm
from assistant.language.scanner import Token

_TOWARDS = ("AT", "PREP", "UNDER", "AGAINST")
_JOINTS = ("AND", "COMMA")
_MOST_WORDS_BETWEEN = 3


def owners_of(phrase: Phrase, amounts: Sequence[Token]) -> list[list[Token]]:
    """The names that go with each amount: "Ilde 5 danni, Bea e Ugo 2", "5 a Ilde e 2 a Bea". Empty if one has none."""
    firsts = [_recipient(phrase, amount) for amount in amounts]
    found: list[list[Token]] = []
    for at, (amount, first) in enumerate(zip(amounts, firsts, strict=True)):
        if first:
            # In "5 a Ilde, Bea ne prende 2" the list stops short of the next amount's names.
            names = _listed_after(phrase, first) if all(firsts[at + 1 : at + 2]) else [first]
        else:
            start = max(amounts[at - 1].at, found[-1][-1].at) + 1 if found else 0
            names = _listed_before(phrase, phrase.span(start, amount.at), is_first=not found)
        if not names:
            return []
        found.append(names)
    return found


def _is_a_source(phrase: Phrase, name: Token) -> bool:
    previous = phrase.before(name)
    return previous.type == "OF" or (previous.type == "PREP" and phrase.marks(previous, "source"))


def _recipient(phrase: Phrase, amount: Token) -> Token | None:
    """The name that follows in the clause, after "a" or "to"."""
    for chunk in phrase.span(amount.at + 1):
        if chunk.type in (*BREAKS, "NUMBER", "MODIFIER", "MEASURE", "DICE"):
            break
        if chunk.type == "CHARACTER":
            return chunk if phrase.before(chunk).type in _TOWARDS and not _is_a_source(phrase, chunk) else None
    return None


def _listed_after(phrase: Phrase, first: Token) -> list[Token]:
    names = [first]
    while phrase.after(names[-1]).type in _JOINTS:
        name = phrase.after(names[-1], (*_JOINTS, "AT"))
        if name.type != "CHARACTER" or phrase.after(name).type not in (*BREAKS, "EDGE"):
            break
        names.append(name)
    return names


def _listed_before(phrase: Phrase, chunks: list[Token], *, is_first: bool) -> list[Token]:
    names = [chunk for chunk in chunks if chunk.type == "CHARACTER" and not _is_a_source(phrase, chunk)]
    if not names:
        return []
    between = [chunk for chunk in chunks if chunk.at > names[-1].at]
    is_plain = all(
        each.type in ("PREP", "COLON", "OF", "SIGN") or phrase.marks(each, "lose", "gain", "merely") for each in between
    )
    if not (is_plain or (is_first and len(between) <= 2 * _MOST_WORDS_BETWEEN)):
        return []
    listed = [names.pop()]
    while names and (joints := phrase.between(names[-1], listed[0])):
        if any(each.type not in (*_JOINTS, "AT") for each in joints):
            break
        listed.insert(0, names.pop())
    return listed


def victim_of(phrase: Phrase, amount: Token) -> Token | None:
    """The one NPC who plainly takes the damage: "8 danni all'Orco", "l'Orco subisce 8", "I hit the Orc for 8"."""
    others = [each for each in phrase.of("CHARACTER") if phrase.context.standing(each.value) != "own"]
    if len({each.value for each in others}) != 1 or phrase.context.standing(others[0].value) != "npc":
        return None
    name = others[-1]
    before, after = phrase.before(name), phrase.after(name)
    is_struck = phrase.marks(before, "blow", "lose") and after.value == "for"
    is_ahead = phrase.marks(after, "suffers") or is_struck or (before.type == "AT" and not phrase.has("suffers"))
    takes_it = is_ahead and name.at < amount.at and name.clause == amount.clause
    return name if takes_it or _recipient(phrase, amount) is name else None


def target_of(phrase: Phrase) -> Token | None:
    """The one NPC that something is aimed at."""
    names = [each for each in phrase.of("CHARACTER") if phrase.context.standing(each.value) != "own"]
    is_aimed = len(names) == 1 and phrase.before(names[0]).type in _TOWARDS
    return names[0] if is_aimed and phrase.context.standing(names[0].value) == "npc" else None


def patient_of(phrase: Phrase, dice: Token) -> Token | None:
    """Whom the dice are said to heal. EDGE stands for the sender, and None for no healing of anyone known."""
    sentence, following = phrase.sentence_of(dice), phrase.after(dice, ("OF",))
    counts_things = following.type == "WORD" and not phrase.marks(following, "pool", "harm", "healing", "no_noun")
    if counts_things or sentence.has("damage_word") or any(is_firm(verb) for verb in sentence.of("ROLL")):
        return None
    names = [each for each in sentence.of("CHARACTER") if not _is_a_source(phrase, each)]
    is_near = phrase.has_in_clause(dice, "healing") or sentence.has("healing:spell")
    if phrase.has("same") and not names and getattr(phrase.context.anothers_roll, "purpose", "") == "hit_points":
        return EDGE
    if phrase.has_in_clause(dice, "healing:yours") and phrase.context.is_gm:
        return names[0] if len(names) == 1 else None if names else EDGE
    if not names and phrase.has_in_clause(dice, "healing:regains") and len(phrase.of("CHARACTER")) == 1:
        return phrase.of("CHARACTER")[0]
    if is_near and sentence.has("healing:own") and not _recipient(phrase, dice):
        return EDGE
    if not is_near or len(names) != 1:
        return None
    name, verbs = names[0], sentence.marked("healing")
    is_the_object = phrase.before(name).type in _TOWARDS or phrase.before(name) in verbs
    is_the_subject = name.at < dice.at and phrase.has_in_clause(dice, "healing:regains")
    return name if is_the_object or is_the_subject or phrase.marks(phrase.after(name), "healing:regains") else None
