"""Finds the numbers of a message that may be points lost or regained, and which way each goes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.pools.landing import has_divisor, is_of_armor, landing_of
from assistant.features.pools.scores import BY_COMMAND, speaks_of_harm
from assistant.features.pools.values import (
    ChangePool,
)
from assistant.language.doubt import Doubt
from assistant.language.phrase import BREAKS, LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import counts_things, whole_number
from assistant.language.slots.names import sheet_in_question
from assistant.model.intent import Unclear

MOST_AMOUNTS = 4

_POOL_REACH = 3

_LARGEST_BARE_AMOUNT = 200


class Amount(Struct):
    chunk: Token
    value: int
    pool: Any
    """None when nothing says which."""
    words: list[Token]
    """Those that name the pool, if they stand beside it."""
    is_tied: bool


def amounts_in(phrase: Phrase) -> list[Amount]:
    found = []
    for chunk in phrase.chunks:
        value = chunk.value[1] if chunk.type == "MEASURE" else chunk.value
        if chunk.type == "MEASURE" and chunk.value[0] in ("hp", "fp"):
            words = [chunk]
        elif chunk.type in ("NUMBER", "MODIFIER", "DICE"):
            following: Iterator[Token] = takewhile(
                lambda c: c.type not in BREAKS and not is_a_number(c),
                phrase.span(chunk.at + 1, chunk.at + 1 + _POOL_REACH),
            )
            before = phrase.before(chunk, LINKS | {"PREP"})
            if is_of_armor(phrase, chunk) or _counts_possessions(phrase, chunk):
                continue
            following = iter(phrase.span(chunk.at + 4, chunk.at + 7)) if has_divisor(phrase, chunk) else following
            words = [c for c in following if phrase.marks(c, "pool", "harm", "harm_type")] or [
                c for c in [before] if phrase.marks(c, "pool") and c.type != "MEASURE"
            ]
            is_healing = phrase.has("heal_another") and phrase.before(chunk, ("OF", "PREP")).type == "CHARACTER"
            if not (words or is_healing) and (chunk.type == "DICE" or _is_something_else(phrase, chunk)):
                continue
        elif chunk.lead == "a" and phrase.marks(chunk, "harm", "pool") and not phrase.holds("NUMBER", "MEASURE"):
            value, words = 1, [chunk]
        else:
            continue
        sentence = phrase.sentence_of(chunk).chunks
        pool = pool_named(phrase, words) or pool_named(phrase, sentence) or BY_COMMAND.get(phrase.command)
        if pool == "ambiguous" and not any(is_a_number(each) and each is not chunk for each in sentence):
            pool = pool_named(phrase, [each for each in sentence if each.at > chunk.at and each not in words]) or pool
        if pool == "ambiguous" and phrase.has("armor") and not phrase.has("pool:fp"):
            pool = "hp"
        found.append(Amount(chunk, value, pool, words, bool(words)))
    return found


def _counts_possessions(phrase: Phrase, number: Token) -> bool:
    """ "3 torce", "25 crediti", "100 XP"."""
    following = phrase.after(number, ("OF",))
    return phrase.has_between(number.end, following.end, "owned", "money", "goods", "experience") and not phrase.marks(
        following, "pool", "harm", "harm_type"
    )


def is_a_number(chunk: Token) -> bool:
    return chunk.type in ("NUMBER", "MODIFIER", "MEASURE", "DICE")


def _is_something_else(phrase: Phrase, number: Token) -> bool:
    if (
        phrase.before(number, ("PREP",)).type == "STAT"
        or phrase.before(number, ("AT", "WORD")).type == "TARGET"
        or label_of(number) in ("SKILL", "STAT", "COUNTER", "TARGET", "UNDER")
        or abs(number.value) > _LARGEST_BARE_AMOUNT
        or (number.word in phrase.words.doubtful_numbers and not phrase.has("pool", "harm"))
    ):
        return not phrase.command
    if phrase.command or phrase.sentence_of(number).has("pool", "harm", "harm_type"):
        has_a_verb = any(
            phrase.marks(each, "gain", "lose", "reach") for each in phrase.span(number.at - 2, number.at + 2)
        )
        return number.type == "NUMBER" and counts_things(phrase, number) and not has_a_verb
    # With no word for points, "spendo 3", "$2", "2 bullets" and a level to roll are about something else.
    following = phrase.after(number)
    is_a_noun = counts_things(phrase, number) and following.word not in phrase.words.common
    is_spent = (
        phrase.has_in_clause(number, "money", "cost")
        or phrase.sentence_of(number).has("supplies")
        or any(map(is_firm, phrase.sentence_of(number).chunks))
    )
    return is_spent or (is_a_noun and not phrase.marks(following, "gain", "lose", "reach", "on_top", "merely"))


def pool_named(phrase: Phrase, chunks: list[Token]) -> Any:
    named = (pool for chunk in chunks for pool in ("ambiguous", "hp", "fp") if phrase.marks(chunk, f"pool:{pool}"))
    return next(named, None) or ("hp" if any(phrase.marks(chunk, "harm", "harm_type") for chunk in chunks) else None)


def ways_of(phrase: Phrase, amount: Amount) -> tuple[str, ...]:
    """A written sign says which way, unless it is the value reached: "sono a -2 PD"."""
    chunk = amount.chunk
    sign = chunk if chunk.type == "MODIFIER" else phrase.before(chunk)
    if phrase.command == "hp" and phrase.has("harm_type"):
        return ("lose",)
    if sign.type in ("MODIFIER", "SIGN") and sign.word in ("+", "-"):
        may_be_reached = not phrase.command and phrase.before(sign).type in ("AT", "PREP", "LINK", "COLON")
        return ("gain",) if sign.value > 0 else ("lose", "reach") if may_be_reached else ("lose",)
    if phrase.marks(sign, "up_to") and phrase.marks(phrase.before(sign), "pool") and chunk.type == "NUMBER":
        return ("reach",)  # "restore her FP to 9"
    if phrase.has("temporary") and not phrase.has("lose"):
        return ("gain",)
    if phrase.before(chunk).type == "AT" and chunk.type != "DICE" and not (phrase.command or speaks_of_harm(phrase)):
        return ("reach",)
    is_held = amount.is_tied and phrase.before(min([chunk, *amount.words], key=lambda c: c.at)).type == "LINK"
    is_held = is_held and not phrase.marks(phrase.before(min([chunk, *amount.words], key=lambda c: c.at)), "it_makes")
    if (
        is_held
        and chunk.type != "DICE"
        and not (phrase.command or phrase.has("lose", "gain") or speaks_of_harm(phrase))
    ):
        return ("reach",)  # "Ilde ha PF 16"
    is_reached = chunk.type != "DICE" and (
        phrase.has("reach", "write") or phrase.before(chunk).type in ("AT", "LINK", "COLON")
    )
    is_reached = is_reached and not phrase.marks(phrase.before(chunk), "it_makes")
    is_bare = (
        amount.pool is None
        and phrase.before(chunk).type == "LINK"
        and phrase.before(phrase.before(chunk)).type == "EDGE"
    )
    is_reached = is_reached and (phrase.addressed or not is_bare)  # "it's 4, Tom"
    is_harm = phrase.has("lose", "harm") or (amount.is_tied and not phrase.has("gain"))
    # Dice and a type of damage with no such word describe a weapon.
    is_harm = is_harm and (chunk.type != "DICE" or phrase.has("lose", "harm", "pool"))
    said = {"lose": is_harm, "gain": phrase.has("gain"), "reach": is_reached}
    return () if phrase.command else tuple(way for way in said if said[way])


def verb_before(phrase: Phrase, chunk: Token) -> str:
    earlier = [
        (start, way)
        for way in ("lose", "gain", "reach")
        for start, _ in phrase.cues.get(way, ())
        if start <= chunk.start
    ]
    return max(earlier, default=(0, "none"))[1]


def change_of(phrase: Phrase, amount: Amount, way: str, amounts: list[Amount]) -> ChangePool:
    chunk = amount.chunk
    pool: Any = amount.pool or "hp"
    sentence = phrase.sentence_of(chunk)
    for other in amounts:
        # "8 danni meno 2 di armatura" is a sum that only the player knows how to do.
        if (
            other is not amount
            and not other.is_tied
            and other.chunk.type == "MODIFIER"
            and other.chunk in sentence.chunks
        ):
            raise Doubt(Unclear("loose_number", phrase.quote_around(other.chunk)))
    if amounts:
        refuse_other_shares(phrase, amount, amounts)
    landing = landing_of(sentence, chunk) if way == "lose" and pool == "hp" else {}
    sheet, temporary = sheet_in_question(phrase), sentence.has("temporary")
    is_a_shield = temporary and way != "lose" and sheet is not None and sheet.system == "d20"
    if temporary and not is_a_shield:
        raise Doubt(Unclear("injury", phrase.quote(*sentence.chunks)))
    if chunk.type == "DICE":
        return ChangePool(pool, -1 if way == "lose" else 1, dice=chunk.value, temporary=temporary, **landing)
    value = abs(
        whole_number(
            phrase, replace(chunk, value=int(amount.value) if amount.value == int(amount.value) else amount.value)
        )
    )
    for factor in [each for each in sentence.of("FACTOR") if each.at > chunk.at]:
        value = int(value * factor.value)
    if temporary:
        return ChangePool("hp", value, temporary=True)
    if way == "reach":
        is_negative = amount.value < 0 or (phrase.before(chunk).type == "SIGN" and phrase.before(chunk).value < 0)
        return ChangePool(pool, -value if is_negative else value, reaches=True)
    return ChangePool(pool, -value if way == "lose" else value, **landing)


def series_in(phrase: Phrase, tied: list[Amount]) -> list[Amount]:
    """Amounts that are each a change, so that no reading may take one and leave the others."""
    loads = [
        Amount(kg, kg.value[1], "load", [], True)
        for kg in phrase.measures("weight")
        if phrase.has_in_clause(kg, "carry:total")
    ]
    found = sorted([*tied, *loads[:1]], key=lambda amount: amount.chunk.at)
    are_changes = all(
        phrase.before(each.chunk).type == "AND" or phrase.has_in_clause(each.chunk, "lose", "gain") or each in loads
        for each in found[1:]
    )
    is_a_series = (
        tied and 1 < len(found) <= MOST_AMOUNTS and are_changes and found[0].chunk.clause != found[1].chunk.clause
    )
    return found if is_a_series else []


def refuse_other_shares(phrase: Phrase, amount: Amount, amounts: list[Amount]) -> None:
    """In "Ilde prende 5 danni, gli altri 2" or "..., Bea la metà", someone's share would be lost or wrong."""
    joint = phrase.before(amount.chunk)
    is_second = joint.type == "AND" and any(not each.is_tied and each.chunk is phrase.before(joint) for each in amounts)
    if is_second and len(phrase.of("CHARACTER")) > 1:
        raise Doubt(Unclear("shares", phrase.quote(phrase.before(joint), amount.chunk)))  # "prendono 1 e 2 danni"
    bare = [each.chunk for each in amounts if not each.is_tied and each.chunk.type == "NUMBER"]
    for chunk in (*bare, *phrase.marked("half")):
        clause = phrase.clause_of(chunk)
        is_anothers = phrase.has_in_clause(chunk, "the_others") or any(each.type == "CHARACTER" for each in clause)
        is_reached = phrase.before(chunk).type in ("AT", "UNDER") or phrase.has_in_clause(chunk, "reach")
        if chunk.clause > amount.chunk.clause and is_anothers and not is_reached:
            raise Doubt(Unclear("shares", phrase.quote(*clause)))
