"""Reads changes to hit points, fatigue and load. Which way a change goes, and for whom, is weighed."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.features.pools.amounts import (
    MOST_AMOUNTS,
    Amount,
    amounts_in,
    change_of,
    is_a_number,
    pool_named,
    refuse_other_shares,
    series_in,
    verb_before,
    ways_of,
)
from assistant.features.pools.landing import chunks_of_landing
from assistant.features.pools.load_reading import loads
from assistant.features.pools.parties import owners_of, patient_of, target_of, victim_of
from assistant.features.pools.rests import rests
from assistant.features.pools.scores import Score, score_in, states_a_maximum
from assistant.features.pools.values import (
    Carry,
    ChangePool,
    Dealt,
    MeantDamage,
    MeantHitPoints,
    Recover,
    Together,
)
from assistant.features.pools.whose import for_each_subject, made_to, spoken_to
from assistant.language.evidence import left_over
from assistant.language.frames import (
    Candidate,
    Command,
    Frame,
    Reading,
    SetPhrase,
    Subject,
    attempt,
    groups,
    in_play,
    subjects,
)
from assistant.language.phrase import BREAKS, EDGE, Phrase, is_firm
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.model.requests import D20Check
from assistant.replies.writer import later
from assistant.rules.skills import DEFAULTS

_UNREAL = ("supposing", "conditional", "planning", "later", "habit", "another_time", "past", "quoted")


def _pools(phrase: Phrase) -> Iterator[Candidate]:
    if (phrase.opens_with("undo") and phrase.marks(phrase.chunks[0], "undo")) or _is_the_cost_of_a_spell(phrase):
        return
    if phrase.has("it_took") and not phrase.holds("CHARACTER"):
        return  # Said of what the assistant has just done.
    if phrase.has("spell_slot") and not (phrase.command or phrase.has("pool", "harm", "healing")):
        return
    amounts = amounts_in(phrase)
    if phrase.has("damage_word") and any(map(is_firm, phrase.of("ROLL"))):
        amounts = [each for each in amounts if each.is_tied]  # "12 lo prende, tira i danni" is about a hit.
    if score := score_in(phrase):
        # After "prende 4 danni" it only tells where that leaves them.
        amounts = [each for each in amounts if each.chunk not in score.chunks]
        if not amounts:
            yield from _stated(phrase, score)
            return
    elif not phrase.command and any(states_a_maximum(phrase, each) for each in phrase.chunks if is_a_number(each)):
        return
    amounts = [each for each in amounts if not _tells_what_it_was(phrase, each)] or amounts
    tied = [amount for amount in amounts if amount.is_tied]
    if shares := _shares(phrase, amounts):
        yield shares
        return
    if series := series_in(phrase, tied):
        yield from _in_a_row(phrase, series)
        return
    for amount in (tied or amounts)[:MOST_AMOUNTS]:
        for way in ways_of(phrase, amount):
            words = phrase.marked(way)
            traits = [
                f"pool {'tied' if amount.is_tied else 'apart' if amount.pool else 'unsaid'}",
                f"is {amount.chunk.type}",
            ]
            traits += [f"cued {bool(words)}", f"others {len(tied) > 1}", f"verb {verb_before(phrase, amount.chunk)}"]
            used = [amount.chunk, *amount.words, *words, *(chunks_of_landing(phrase) if way == "lose" else ())]
            candidate = attempt(f"change.pool.{way}", used, traits, partial(change_of, phrase, amount, way, amounts))
            may_be_dealt = way == "lose" and not words and _may_be_dealt(phrase, amount)
            yield from (each for each in for_each_subject(phrase, candidate) if not (may_be_dealt and _is_own(each)))
    if 1 < len(tied) <= MOST_AMOUNTS:
        yield from _in_a_row(phrase, tied)
    if not amounts and phrase.has("full") and phrase.has("gain", "pool"):
        used = [*phrase.marked("full"), *phrase.marked("gain", "pool")]
        pools = {pool_named(phrase, [chunk]) for chunk in phrase.chunks} - {None}
        recover = Recover(pools.pop() if len(pools) == 1 and not phrase.has("as_well") else None)
        traits = ["is set apart"] * (phrase.context.is_gm and phrase.has("pool") and phrase.has("gain"))
        yield from for_each_subject(phrase, Candidate("change.pool.full", recover, used, traits))
    elif not amounts and phrase.has("pool:fp") and phrase.has("gain") and phrase.has("sleep", "rest", "everyone"):
        used = [*phrase.marked("pool"), *phrase.marked("gain", "sleep", "rest")]
        if phrase.context.is_gm and not (phrase.asks or phrase.holds("MEASURE") or phrase.has("negation", "supposing")):
            recovered = Candidate(
                "change.pool.full", Recover(None if phrase.has("pool:hp") else "fp"), used, ["rested", "is set apart"]
            )
            yield from for_each_subject(phrase, recovered)
    elif not amounts and (used := phrase.marked("healed")) and _is_plainly_healed(phrase, used):
        yield from for_each_subject(
            phrase,
            Candidate(
                "change.pool.full", Recover(None if phrase.has("rest") else "hp"), used, ["healed", "is set apart"]
            ),
        )


def _is_the_cost_of_a_spell(phrase: Phrase) -> bool:
    """ "lancia Palla di fuoco, ci metto 2 PF": the casting takes them."""
    if phrase.command or not phrase.has("cast") or phrase.has("past", "real_dice", "damage_word", "pool:hp"):
        return False
    spells = [each for each in map(phrase.after, phrase.marked("cast")) if each.type == "SKILL"]
    sheets = map(phrase.context.sheet_of, ["", *(each.value for each in phrase.of("CHARACTER")[:1])])
    known = {trait.key for sheet in sheets if sheet and sheet.system == "gurps" for trait in sheet.traits}
    return any(each.value in known and each.value not in DEFAULTS for each in spells) and not phrase.holds("DICE")


def _tells_what_it_was(phrase: Phrase, amount: Amount) -> bool:
    """ "era un punto ferita. Toglile 1 ferita" is one loss."""
    return phrase.marks(phrase.before(amount.chunk), "amend") and not phrase.has_in_clause(amount.chunk, "lose", "gain")


def _is_plainly_healed(phrase: Phrase, words: list[Token]) -> bool:
    """Unlike "guariti dalla peste"."""
    return phrase.is_stated(words[0]) and not phrase.marks(phrase.after(words[-1]), "source", "out_of")


def _stated(phrase: Phrase, score: Score) -> Iterator[Candidate]:
    """In "perdo 2/3 PF" the figures are a guess at a loss."""
    first = score.chunks[0]
    if verb_before(phrase, first) in ("none", "reach") or phrase.before(first).type == "AT" or phrase.has("write"):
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


def _shares(phrase: Phrase, amounts: list[Amount]) -> Candidate | None:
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
            ways, verb = ways_of(phrase, amount), verb_before(phrase, amount.chunk)
            way = verb if verb in ways else (*ways, way)[0]
            pool = amount.pool if amount.is_tied or not pool else pool
            change = change_of(phrase, replace(amount, pool=pool), way, [])
            changes += [made_to(change, name.value) for name in names]
        refuse_other_shares(phrase, amounts[-1], [])
        return Together(tuple(changes))

    used = [chunk for each in amounts for chunk in (each.chunk, *each.words)]
    used += [*phrase.marked("lose", "gain", "merely"), *(name for names in owners for name in names)]
    # It is weighed as its first change would be alone.
    first, name = amounts[0], owners[0][0]
    verb = verb_before(phrase, first.chunk)
    way = "gain" if verb == "gain" else "lose"
    traits = ["pool tied", f"is {first.chunk.type}", f"cued {phrase.has(way)}", f"verb {verb}", "shared out"]
    subject = Subject("named", name.value, name, phrase.context.standing(name.value))
    return replace(attempt(f"change.pool.{way}.each", used, traits, fill), subject=subject)


def _healing(phrase: Phrase) -> Iterator[Candidate]:
    """ "curami di 1d8+3": the dice are applied, where it is plain to whom."""
    dice, *others = phrase.of("DICE") or [EDGE]
    figures = [
        each
        for each in phrase.chunks
        if is_a_number(each) and each is not dice and not phrase.has_in_clause(each, "spell_slot")
    ]
    # "sto a 7" only tells how things stand.
    figures = [each for each in figures if not (each.clause < dice.clause and phrase.has_in_clause(each, "reach"))]
    is_alone = dice is not EDGE and not (others or figures)
    patient = patient_of(phrase, dice) if is_alone and not phrase.has("secret", "secretly", "hushed") else None
    if patient is None:
        return
    words = [each for each in phrase.marked("pool") if each.clause == dice.clause]
    amount = Amount(dice, 0, pool_named(phrase, words), words, True)
    for subject in [*subjects(phrase, changes=False), *spoken_to(phrase)]:
        is_named_again = patient is not EDGE and subject.chunk is not None and subject.chunk.value == patient.value
        if ((subject.chunk or EDGE) is patient or is_named_again) and (
            subject.standing != "npc" or phrase.context.is_gm
        ):
            used = [dice, *words, *phrase.marked("healing", "cast", "goods", "same")]
            is_plain = phrase.is_stated(dice) and not phrase.sentence_of(dice).has(*_UNREAL)
            traits = ["pool tied", "cued True", "verb gain", *["is plain"] * is_plain]
            found = attempt("change.pool.gain.dice", used, traits, partial(change_of, phrase, amount, "gain", []))
            yield replace(found, intent=made_to(found.intent, subject.who), subject=subject)


def _healing_spell(phrase: Phrase) -> Iterator[Candidate]:
    """A named spell or potion, its dice and who gets it leave nothing to weigh."""
    found = [each for each in _healing(phrase) if "is plain" in each.traits and "doubt" not in each.traits]
    return iter(found if len(found) == 1 and phrase.context.has_sheet and not phrase.asks else ())


def _hit_dice(phrase: Phrase) -> Iterator[Candidate]:
    """ "spendo un dado vita, 1d10+3" heals whoever is hurt. One for a new level does not."""
    sheet, dice = phrase.context.sheet_of(), phrase.of("DICE")
    is_own = all(phrase.context.standing(each.value) == "own" for each in phrase.of("CHARACTER"))
    is_spent = phrase.is_stated(dice[0]) and not (
        phrase.holds("LEVEL") or phrase.has("advancement", "maximum", *_UNREAL)
    )
    if sheet and sheet.system == "d20" and sheet.hp_lost and is_own and is_spent and not dice[1:]:
        yield Candidate("change.pool.gain.dice", ChangePool("hp", 1, dice=dice[0].value), phrase.chunks)


def _potion(phrase: Phrase) -> Iterator[Candidate]:
    """ "bevo la pozione, 2d4+2" heals whoever is hurt."""
    sheet, dice = phrase.context.sheet_of(), phrase.of("DICE")
    is_drunk = phrase.is_stated(phrase.first_marked("drinks")) and not phrase.has("harm", "harm_type", "pool", *_UNREAL)
    if sheet and sheet.hp_lost and is_drunk and not (dice[1:] or phrase.holds("CHARACTER", "SKILL", "NUMBER")):
        yield Candidate("change.pool.gain.dice", ChangePool("hp", 1, dice=dice[0].value), phrase.chunks)


def _dealt(phrase: Phrase) -> Iterator[Candidate]:
    """A player's "4d6 danni all'Orco" in a fight. After a hit it is the damage that is due, and is read as that."""
    context, amounts = phrase.context, amounts_in(phrase) or _dice_of_a_spell(phrase)
    if not _is_a_player_in_a_fight(context) or len(amounts) != 1 or phrase.has("half", "secret", "secretly", "hushed"):
        return
    amount, own = amounts[0], context.sheet_of()
    is_due = own is not None and any(own.name in (each.who, each.other) for each in context.fight.awaited)
    figures = [each for each in phrase.chunks if is_a_number(each) and not phrase.has_in_clause(each, "spell_slot")]
    is_alone = all(each is amount.chunk for each in figures)
    victim = victim_of(phrase, amount.chunk) or (None if amount.words and not phrase.has("cast") else target_of(phrase))
    is_due = is_due and not (
        victim and all(victim.value not in (each.who, each.other) for each in context.fight.awaited)
    )
    if victim and is_alone and not is_due and amount.pool == "hp" and phrase.is_stated(amount.chunk):
        used = [amount.chunk, *amount.words, victim, *phrase.marked("lose", "blow"), *chunks_of_landing(phrase)]
        label = "roll.dice.dealt" if amount.chunk.type == "DICE" else "change.dealt"
        found = attempt(label, [*used, *phrase.of("ROLL")], ["dealt"], partial(_dealt_to, phrase, amount, victim.value))
        yield replace(found, subject=Subject("self"))


def _after_a_save(phrase: Phrase) -> Iterator[Candidate]:
    """ "allora si becca 1d8 radiosi" falls on the NPC who has just rolled against the spell."""
    context, save = phrase.context, phrase.context.anothers_roll
    figures = [each for each in phrase.chunks if is_a_number(each)]
    if not (isinstance(save, D20Check) and save.target and context.standing(save.who) == "npc"):
        return
    is_plain = not (phrase.holds("CHARACTER") or phrase.asks or phrase.has("me", "half", "healing", *_UNREAL))
    if is_plain and _is_a_player_in_a_fight(context) and [each.type for each in figures] == ["DICE"]:
        amount = Amount(figures[0], 0, "hp", [], True)
        yield attempt("roll.dice.dealt", phrase.chunks, (), partial(_dealt_to, phrase, amount, save.who))


def _dice_of_a_spell(phrase: Phrase) -> list[Amount]:
    """ "lancio dardo incantato sull'Orco, 3d4+3"."""
    is_cast = phrase.has("cast", "spell") and not phrase.has("healing", "saving", "spell:harmless")
    return [Amount(each, 0, "hp", [], True) for each in phrase.of("DICE") if is_cast and "d20" not in each.word]


def _dealt_to(phrase: Phrase, amount: Amount, who: str) -> Dealt:
    return Dealt(replace(change_of(phrase, amount, "lose", []), who=who))


def _is_a_player_in_a_fight(table: Context) -> bool:
    return table.has_gm and table.has_sheet and not table.is_gm and table.turn_order_runs


def _may_be_dealt(phrase: Phrase, amount: Amount) -> bool:
    """Overheard, "sono 8 danni" does not say who takes them."""
    is_harm = any(phrase.marks(word, "damage_word") for word in amount.words)
    foes = [each.chunk for each in groups(phrase)] + phrase.of("CHARACTER") if is_harm else []
    if any(phrase.marks(phrase.before(each), "dealt_to") and each.at > amount.chunk.at for each in foes):
        return not phrase.has("lose")
    return is_harm and not phrase.addressed and amount.chunk.type != "MODIFIER" and not phrase.has("me", "write")


def _is_own(candidate: Candidate) -> bool:
    return candidate.subject is not None and candidate.subject.role == "self"


def _in_a_row(phrase: Phrase, amounts: list[Amount]) -> Iterator[Candidate]:
    """ "perdo 2 PF e subisco 3 danni", "3 danni a Ilde e 5 all'Orco": each takes the verb before it."""
    changes: list[ChangePool | Carry] = []
    # In "15 punti ferita, e la fatica è 12" nothing is lost.
    are_stated = not phrase.has("lose", "gain") and any(phrase.before(each.chunk).type == "LINK" for each in amounts)
    way = "reach" if are_stated and not phrase.has("it_makes") else "lose"
    for amount in amounts:
        ways, verb = ways_of(phrase, amount), verb_before(phrase, amount.chunk)
        goes_on = way == "reach" and verb in ("none", "reach") and amount.chunk.type in ("NUMBER", "MEASURE")
        way = way if goes_on else verb if verb in ways else (*ways, "lose")[0]
        changes.append(Carry(amount.value) if amount.pool == "load" else change_of(phrase, amount, way, amounts))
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
        Frame(
            "change.pool.gain.dice",
            "healing DICE | same DICE",
            _healing,
            in_play,
            supersedes=("roll.dice", "change.pool"),
        ),
        Frame(
            "change.dealt",
            "harm CHARACTER | harm_type CHARACTER | cast DICE CHARACTER | spell DICE CHARACTER",
            _dealt,
            _is_a_player_in_a_fight,
            supersedes=("roll.dice", "change.pool"),
        ),
        Frame("change.pool.gain.dice", "healing:spell cast DICE", _healing_spell, in_play, is_exact=True),
        Frame("change.pool.gain.dice", "hit_die DICE", _hit_dice, in_play, is_exact=True),
        Frame("change.pool.gain.dice", "drinks goods DICE", _potion, in_play, is_exact=True),
        Frame("roll.dice.dealt", "suffers DICE", _after_a_save, _is_a_player_in_a_fight, is_exact=True),
        Frame("change.rest", "rest MEASURE | sleep", rests, in_play, ["rest"]),
        Frame("change.load", "MEASURE | unload carry", loads, in_play, ["carry"]),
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
