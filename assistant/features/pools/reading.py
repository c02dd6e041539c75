"""Reads changes to hit points, fatigue and load. Which way a change goes, and for whom, is weighed."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.pools.landing import chunks_of_landing, has_divisor, is_of_armor, landing_of
from assistant.features.pools.parties import owners_of, patient_of, target_of, victim_of
from assistant.features.pools.rests import rests
from assistant.features.pools.scores import BY_COMMAND, Score, score_in, speaks_of_harm, states_a_maximum
from assistant.features.pools.values import (
    Carry,
    ChangePool,
    Dealt,
    MeantDamage,
    MeantHitPoints,
    Recover,
    Together,
)
from assistant.features.pools.whose import for_each_subject, made_to
from assistant.language.doubt import Doubt
from assistant.language.evidence import left_over
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    Subject,
    attempt,
    in_play,
    subjects,
)
from assistant.language.phrase import BREAKS, EDGE, LINKS, Phrase, is_firm, label_of
from assistant.language.scanner import Token
from assistant.language.slots.levels import counts_things, whole_number
from assistant.language.slots.names import sheet_in_question
from assistant.model.context import Context
from assistant.model.intent import Intent, Unclear
from assistant.replies.writer import later

_MOST_AMOUNTS = 4
_POOL_REACH = 3
_LARGEST_BARE_AMOUNT = 200


class _Amount(Struct):
    chunk: Token
    value: int
    pool: Any
    """None when nothing says which."""
    words: list[Token]
    """Those that name the pool, if they stand beside it."""
    is_tied: bool


def _pools(phrase: Phrase) -> Iterator[Candidate]:
    if phrase.has("undo") and not phrase.command and phrase.marks(phrase.chunks[0], "undo"):
        return
    amounts = _amounts(phrase)
    if phrase.has("damage_word") and any(map(is_firm, phrase.of("ROLL"))):
        amounts = [each for each in amounts if each.is_tied]  # "12 lo prende, tira i danni" is about a hit.
    if score := score_in(phrase):
        # After "prende 4 danni" it only tells where that leaves them.
        amounts = [each for each in amounts if each.chunk not in score.chunks]
        if not amounts:
            yield from _stated(phrase, score)
            return
    elif not phrase.command and any(states_a_maximum(phrase, each) for each in phrase.chunks if _is_a_number(each)):
        return
    tied = [amount for amount in amounts if amount.is_tied]
    if shares := _shares(phrase, amounts):
        yield shares
        return
    if series := _series(phrase, tied):
        yield from _in_a_row(phrase, series)
        return
    for amount in (tied or amounts)[:_MOST_AMOUNTS]:
        for way in _ways(phrase, amount):
            words = phrase.marked(way)
            traits = [
                f"pool {'tied' if amount.is_tied else 'apart' if amount.pool else 'unsaid'}",
                f"is {amount.chunk.type}",
            ]
            traits += [f"cued {bool(words)}", f"others {len(tied) > 1}", f"verb {_verb_before(phrase, amount.chunk)}"]
            used = [amount.chunk, *amount.words, *words, *(chunks_of_landing(phrase) if way == "lose" else ())]
            candidate = attempt(f"change.pool.{way}", used, traits, partial(_change, phrase, amount, way, amounts))
            may_be_dealt = way == "lose" and not words and _may_be_dealt(phrase, amount)
            yield from (each for each in for_each_subject(phrase, candidate) if not (may_be_dealt and _is_own(each)))
    if 1 < len(tied) <= _MOST_AMOUNTS:
        yield from _in_a_row(phrase, tied)
    if not amounts and phrase.has("full") and phrase.has("gain", "pool"):
        used = [*phrase.marked("full"), *phrase.marked("gain", "pool")]
        pools = {_pool_named(phrase, [chunk]) for chunk in phrase.chunks} - {None}
        recover = Recover(pools.pop() if len(pools) == 1 else None)
        yield from for_each_subject(phrase, Candidate("change.pool.full", recover, used))
    elif not amounts and (used := phrase.marked("healed")) and _is_plainly_healed(phrase, used):
        yield from for_each_subject(
            phrase, Candidate("change.pool.full", Recover("hp"), used, ["healed", "is set apart"])
        )


def _is_plainly_healed(phrase: Phrase, words: list[Token]) -> bool:
    """Unlike "guariti dalla peste"."""
    return phrase.is_stated(words[0]) and not phrase.marks(phrase.after(words[-1]), "source", "out_of")


def _stated(phrase: Phrase, score: Score) -> Iterator[Candidate]:
    """In "perdo 2/3 PF" the figures are a guess at a loss."""
    first = score.chunks[0]
    if _verb_before(phrase, first) in ("none", "reach") or phrase.before(first).type == "AT" or phrase.has("write"):
        change = ChangePool(score.pool, score.left, reaches=True, maximum=score.maximum)
        used = [*score.chunks, *phrase.marked("reach", "write")]
        yield from for_each_subject(phrase, Candidate("change.pool.reach", change, used, ["pool tied", "cued True"]))


def _only_stated(phrase: Phrase) -> Iterator[Candidate]:
    """ "Ilde ha PF 12/16", and nothing else."""
    score = score_in(phrase)
    if score and phrase.is_stated(score.chunks[0]) and not phrase.asks:
        for candidate in _stated(phrase, score):
            is_known = candidate.subject is not None and candidate.subject.standing not in ("stranger", "person")
            if is_known and all(phrase.marks(each, "me") for each in left_over(candidate, phrase)):
                yield candidate


def _shares(phrase: Phrase, amounts: list[_Amount]) -> Candidate | None:
    """ "Ilde prende 5 danni, Bea e Ugo 2": a bare amount is of the same kind as the one before."""
    if len(amounts) < 2 or not (phrase.addressed or phrase.context.is_gm) or not any(each.pool for each in amounts):
        return None
    owners = owners_of(phrase, [each.chunk for each in amounts])
    if not owners or any(phrase.before(each.chunk).type == "AT" for each in amounts):
        return None

    def fill() -> Together:
        changes: list[Intent] = []
        pool, way = None, "lose"
        for amount, names in zip(amounts, owners, strict=True):
            ways, verb = _ways(phrase, amount), _verb_before(phrase, amount.chunk)
            way = verb if verb in ways else (*ways, way)[0]
            pool = amount.pool if amount.is_tied or not pool else pool
            change = _change(phrase, replace(amount, pool=pool), way, [])
            changes += [made_to(change, name.value) for name in names]
        _refuse_other_shares(phrase, amounts[-1], [])
        return Together(tuple(changes))

    used = [chunk for each in amounts for chunk in (each.chunk, *each.words)]
    used += [*phrase.marked("lose", "gain", "merely"), *(name for names in owners for name in names)]
    # It is weighed as its first change would be alone.
    first, name = amounts[0], owners[0][0]
    verb = _verb_before(phrase, first.chunk)
    way = "gain" if verb == "gain" else "lose"
    traits = ["pool tied", f"is {first.chunk.type}", f"cued {phrase.has(way)}", f"verb {verb}", "shared out"]
    subject = Subject("named", name.value, name, phrase.context.standing(name.value))
    return replace(attempt(f"change.pool.{way}.each", used, traits, fill), subject=subject)


def _refuse_other_shares(phrase: Phrase, amount: _Amount, amounts: list[_Amount]) -> None:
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


def _healing(phrase: Phrase) -> Iterator[Candidate]:
    """ "curami di 1d8+3": the dice are applied, where it is plain to whom."""
    dice, *others = phrase.of("DICE") or [EDGE]
    is_alone = dice is not EDGE and not (others or phrase.holds("NUMBER", "MODIFIER", "MEASURE"))
    patient = patient_of(phrase, dice) if is_alone and not phrase.has("secret", "secretly", "hushed") else None
    if patient is None:
        return
    words = [each for each in phrase.marked("pool") if each.clause == dice.clause]
    amount = _Amount(dice, 0, _pool_named(phrase, words), words, True)
    for subject in subjects(phrase, changes=False):
        if (subject.chunk or EDGE) is patient and (subject.standing != "npc" or phrase.context.is_gm):
            used, traits = [dice, *words, *phrase.marked("healing", "cast")], ["pool tied", "cued True", "verb gain"]
            found = attempt("change.pool.gain.dice", used, traits, partial(_change, phrase, amount, "gain", []))
            yield replace(found, intent=made_to(found.intent, subject.who), subject=subject)


def _dealt(phrase: Phrase) -> Iterator[Candidate]:
    """A player's "4d6 danni all'Orco" in a fight. After a hit it is the damage that is due, and is read as that."""
    context, amounts = phrase.context, _amounts(phrase) or _dice_of_a_spell(phrase)
    if not _is_a_player_in_a_fight(context) or len(amounts) != 1 or phrase.has("half", "secret", "secretly", "hushed"):
        return
    amount, own = amounts[0], context.sheet_of()
    is_due = own is not None and any(own.name in (each.who, each.other) for each in context.fight.awaited)
    is_alone = all(each is amount.chunk or not _is_a_number(each) for each in phrase.chunks)
    victim = victim_of(phrase, amount.chunk) or (None if amount.words else target_of(phrase))
    is_due = is_due and not (
        victim and all(victim.value not in (each.who, each.other) for each in context.fight.awaited)
    )
    if victim and is_alone and not is_due and amount.pool == "hp" and phrase.is_stated(amount.chunk):
        used = [amount.chunk, *amount.words, victim, *phrase.marked("lose", "blow"), *chunks_of_landing(phrase)]
        label = "roll.dice.dealt" if amount.chunk.type == "DICE" else "change.dealt"
        found = attempt(label, [*used, *phrase.of("ROLL")], ["dealt"], partial(_dealt_to, phrase, amount, victim.value))
        yield replace(found, subject=Subject("self"))


def _dice_of_a_spell(phrase: Phrase) -> list[_Amount]:
    """ "lancio dardo incantato sull'Orco, 3d4+3"."""
    is_cast = phrase.has("cast") and not phrase.has("healing", "saving")
    return [_Amount(each, 0, "hp", [], True) for each in phrase.of("DICE") if is_cast and "d20" not in each.word]


def _dealt_to(phrase: Phrase, amount: _Amount, who: str) -> Dealt:
    return Dealt(replace(_change(phrase, amount, "lose", []), who=who))


def _is_a_player_in_a_fight(table: Context) -> bool:
    return table.has_gm and table.has_sheet and not table.is_gm and table.turn_order_runs


def _may_be_dealt(phrase: Phrase, amount: _Amount) -> bool:
    """Overheard, "sono 8 danni" does not say who takes them."""
    is_harm = any(phrase.marks(word, "damage_word") for word in amount.words)
    return is_harm and not phrase.addressed and amount.chunk.type != "MODIFIER" and not phrase.has("me", "write")


def _is_own(candidate: Candidate) -> bool:
    return candidate.subject is not None and candidate.subject.role == "self"


def _amounts(phrase: Phrase) -> list[_Amount]:
    found = []
    for chunk in phrase.chunks:
        value = chunk.value[1] if chunk.type == "MEASURE" else chunk.value
        if chunk.type == "MEASURE" and chunk.value[0] in ("hp", "fp"):
            words = [chunk]
        elif chunk.type in ("NUMBER", "MODIFIER", "DICE"):
            following: Iterator[Token] = takewhile(
                lambda c: c.type not in BREAKS and not _is_a_number(c),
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
        pool = _pool_named(phrase, words) or _pool_named(phrase, sentence) or BY_COMMAND.get(phrase.command)
        if pool == "ambiguous" and not any(_is_a_number(each) and each is not chunk for each in sentence):
            pool = _pool_named(phrase, [each for each in sentence if each.at > chunk.at and each not in words]) or pool
        found.append(_Amount(chunk, value, pool, words, bool(words)))
    return found


def _counts_possessions(phrase: Phrase, number: Token) -> bool:
    """ "3 torce", "25 crediti", "100 XP"."""
    following = phrase.after(number, ("OF",))
    return phrase.has_between(number.end, following.end, "owned", "money", "goods", "experience") and not phrase.marks(
        following, "pool", "harm", "harm_type"
    )


def _is_a_number(chunk: Token) -> bool:
    return chunk.type in ("NUMBER", "MODIFIER", "MEASURE", "DICE")


def _is_something_else(phrase: Phrase, number: Token) -> bool:
    if (
        phrase.before(number, ("PREP",)).type == "STAT"
        or label_of(number) in ("SKILL", "STAT", "COUNTER", "TARGET", "UNDER")
        or abs(number.value) > _LARGEST_BARE_AMOUNT
        or (number.word in phrase.words.doubtful_numbers and not phrase.has("pool", "harm"))
    ):
        return not phrase.command
    has_a_verb = any(phrase.marks(each, "gain", "lose", "reach") for each in phrase.span(number.at - 2, number.at + 2))
    return number.type == "NUMBER" and counts_things(phrase, number) and not has_a_verb


def _pool_named(phrase: Phrase, chunks: list[Token]) -> Any:
    named = (pool for chunk in chunks for pool in ("ambiguous", "hp", "fp") if phrase.marks(chunk, f"pool:{pool}"))
    return next(named, None) or ("hp" if any(phrase.marks(chunk, "harm", "harm_type") for chunk in chunks) else None)


def _ways(phrase: Phrase, amount: _Amount) -> tuple[str, ...]:
    """A written sign says which way, unless it is the value reached: "sono a -2 PD"."""
    chunk = amount.chunk
    sign = chunk if chunk.type == "MODIFIER" else phrase.before(chunk)
    if phrase.command == "hp" and phrase.has("harm_type"):
        return ("lose",)
    if sign.type in ("MODIFIER", "SIGN") and sign.word in ("+", "-"):
        may_be_reached = not phrase.command and phrase.before(sign).type in ("AT", "PREP", "LINK", "COLON")
        return ("gain",) if sign.value > 0 else ("lose", "reach") if may_be_reached else ("lose",)
    if phrase.has("temporary") and not phrase.has("lose"):
        return ("gain",)
    if phrase.before(chunk).type == "AT" and chunk.type != "DICE" and not (phrase.command or speaks_of_harm(phrase)):
        return ("reach",)
    is_held = amount.is_tied and phrase.before(min([chunk, *amount.words], key=lambda c: c.at)).type == "LINK"
    if (
        is_held
        and chunk.type != "DICE"
        and not (phrase.command or phrase.has("lose", "gain") or speaks_of_harm(phrase))
    ):
        return ("reach",)  # "Ilde ha PF 16"
    is_reached = chunk.type != "DICE" and (
        phrase.has("reach", "write") or phrase.before(chunk).type in ("AT", "LINK", "COLON")
    )
    is_harm = phrase.has("lose", "harm") or (amount.is_tied and not phrase.has("gain"))
    # Dice and a type of damage with no such word describe a weapon.
    is_harm = is_harm and (chunk.type != "DICE" or phrase.has("lose", "harm", "pool"))
    said = {"lose": is_harm, "gain": phrase.has("gain"), "reach": is_reached}
    return () if phrase.command else tuple(way for way in said if said[way])


def _verb_before(phrase: Phrase, chunk: Token) -> str:
    earlier = [
        (start, way)
        for way in ("lose", "gain", "reach")
        for start, _ in phrase.cues.get(way, ())
        if start <= chunk.start
    ]
    return max(earlier, default=(0, "none"))[1]


def _change(phrase: Phrase, amount: _Amount, way: str, amounts: list[_Amount]) -> ChangePool:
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
        _refuse_other_shares(phrase, amount, amounts)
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


def _series(phrase: Phrase, tied: list[_Amount]) -> list[_Amount]:
    """Amounts that are each a change, so that no reading may take one and leave the others."""
    loads = [
        _Amount(kg, kg.value[1], "load", [], True)
        for kg in phrase.measures("weight")
        if phrase.has_in_clause(kg, "carry:total")
    ]
    found = sorted([*tied, *loads[:1]], key=lambda amount: amount.chunk.at)
    are_changes = all(
        phrase.before(each.chunk).type == "AND" or phrase.has_in_clause(each.chunk, "lose", "gain") or each in loads
        for each in found[1:]
    )
    is_a_series = (
        tied and 1 < len(found) <= _MOST_AMOUNTS and are_changes and found[0].chunk.clause != found[1].chunk.clause
    )
    return found if is_a_series else []


def _in_a_row(phrase: Phrase, amounts: list[_Amount]) -> Iterator[Candidate]:
    """ "perdo 2 PF e subisco 3 danni", "3 danni a Ilde e 5 all'Orco": each takes the verb before it."""
    changes: list[ChangePool | Carry] = []
    for amount in amounts:
        ways, verb = _ways(phrase, amount), _verb_before(phrase, amount.chunk)
        way = verb if verb in ways else (*ways, "lose")[0]
        changes.append(Carry(amount.value) if amount.pool == "load" else _change(phrase, amount, way, amounts))
    used = [chunk for amount in amounts for chunk in (amount.chunk, *amount.words)] + phrase.marked("lose", "gain")
    traits = [f"pools {len({amount.pool for amount in amounts})}"]
    names = {name.clause: name for name in phrase.of("CHARACTER")}
    if any(amount.chunk.clause in names for amount in amounts[1:]) and (
        len(names) > 1 or amounts[0].chunk.clause not in names
    ):
        owners = [names[each.chunk.clause].value if each.chunk.clause in names else "" for each in amounts]
        if phrase.addressed or phrase.context.is_gm:
            paired = Together(tuple(map(made_to, changes, owners)))
            yield Candidate("change.pool.several.each", paired, [*used, *names.values()], traits)
        if all(owners) or phrase.before(names[max(names)]).type in BREAKS:
            return
    yield from for_each_subject(phrase, Candidate("change.pool.several", Together(tuple(changes)), used, traits))


def _loads(phrase: Phrase) -> Iterator[Candidate]:
    weights = phrase.measures("weight") or (phrase.of("NUMBER") + phrase.of("MODIFIER") if phrase.command else [])
    if not (phrase.addressed or phrase.has("carry", "write")):
        return
    if phrase.has("pool", "harm") and _series(phrase, [each for each in _amounts(phrase) if each.is_tied]):
        return
    for weight in weights[:_MOST_AMOUNTS]:
        kg, sign = weight.value[1] if weight.type == "MEASURE" else weight.value, phrase.before(weight)
        sign = weight if weight.type == "MODIFIER" else sign
        is_signed = sign.word in ("+", "-") and sign.type in ("SIGN", "MODIFIER")
        ways = (
            ("more" if sign.value > 0 else "less",)
            if is_signed
            else ("total",)
            if phrase.command
            else ("less" if phrase.has("lower") else "more",)
            if phrase.has("lower", "raise") and (sign.type == "OF" or phrase.marks(sign, "step_by"))
            else ("total", *(way for way in ("more", "less") if _is_said_of(phrase, weight, way)))
        )
        for way in ways:
            carry = Carry(-abs(kg) if way == "less" else kg, way != "total")
            used = [weight, *phrase.marked(f"carry:{way}")]
            yield from for_each_subject(
                phrase,
                Candidate(
                    f"change.load.{way}",
                    carry,
                    used,
                    [
                        f"weights {len(weights) > 1}",
                        f"cued {len(used) > 1}",
                        f"load said {phrase.has_in_clause(weight, f'carry:{way}')}",
                    ],
                ),
            )
    if not weights and phrase.has("unload") and phrase.has("carry"):
        yield from for_each_subject(phrase, Candidate("change.load.none", Carry(0), phrase.marked("unload", "carry")))


def _is_said_of(phrase: Phrase, weight: Token, way: str) -> bool:
    """In "poso lo zaino, porto 5 kg" the five are what is left."""
    has_its_own_verb = phrase.marks(phrase.before(weight), "carry:total") and phrase.marks(
        phrase.before(weight), "feat:act"
    )
    return phrase.has_in_clause(weight, f"carry:{way}") or (phrase.has(f"carry:{way}") and not has_its_own_verb)


READING = Reading(
    frames=[
        Frame("change.pool.reach", "pool NUMBER", _only_stated, in_play, ["hp", "fp", "pf"], is_exact=True),
        Frame(
            "change.pool",
            "pool | harm | harm_type | CHARACTER NUMBER | lose NUMBER | gain | reach NUMBER "
            "| lose MODIFIER | CHARACTER MODIFIER | healed",
            _pools,
            in_play,
            ["hp", "fp", "pf"],
        ),
        Frame("change.pool.gain.dice", "healing DICE", _healing, in_play, supersedes=("roll.dice", "change.pool")),
        Frame(
            "change.dealt",
            "harm CHARACTER | harm_type CHARACTER | cast DICE CHARACTER",
            _dealt,
            _is_a_player_in_a_fight,
            supersedes=("roll.dice", "change.pool"),
        ),
        Frame("change.rest", "rest MEASURE | sleep", rests, in_play, ["rest"]),
        Frame("change.load", "MEASURE | unload carry", _loads, in_play, ["carry"]),
    ],
    phrases={
        "unload": SetPhrase(Carry(0), lambda table: table.has_sheet),
        "meant_damage": SetPhrase(MeantDamage(), lambda table: table.has_just_changed),
        "meant_hp": SetPhrase(MeantHitPoints(), lambda table: table.has_just_changed),
    },
    commands={
        "fp": Command(later("/fp -2"), alone="state"),
        "pf": Command(later("/fp -2"), alone="state", variant_of="fp"),
        "hp": Command(later("/hp -3"), alone="state"),
        "rest": Command(later("/rest 20 minutes")),
        "carry": Command(later("/carry 30 kg"), alone="state"),
    },
)
