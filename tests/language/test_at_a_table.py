"""Phrases whose meaning depends on the table's characters, saved rolls and open questions."""

import pytest

from assistant.model.campaign_intents import CallForRoll, Challenge, PartyRoll, Secret
from assistant.model.intent import Supply
from assistant.model.requests import Body, Check, Lift, Modifier, Run, Several, SuccessRoll, Swim
from tests.language.reading import CAMPAIGN, notation, overheard, read, summary


def perception(**fields):
    return SuccessRoll(Check("Percezione", "per", **fields))


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("tiro Percezione per l'Orco", perception(who="Orco")),
        ("Mirtilla tira Percezione", perception(who="Mirtilla")),
        ("tiro Percezione per Goblin", perception(who="Goblin")),
        ("tiro segreto Percezione per Mirtilla", Secret(perception(who="Mirtilla"))),
        ("tiro Percezione per Bruto in segreto", Secret(perception(who="Bruto il Rosso"))),
        ("cerco un passaggio segreto, tiro Percezione", perception()),
        ("tiro segreto Percezione per tutti", Secret(PartyRoll(perception()))),
        ("tutti tirano Percezione -2", PartyRoll(perception(modifiers=(Modifier(-2),)))),
        ("Mirtilla, tira Percezione", CallForRoll("Mirtilla", perception())),
        ("Ada, tira Percezione", CallForRoll("Ada", perception())),
        ("tiro Percezione buio", perception(notes=("buio",))),
        (
            "I challenge Mirtilla to arm wrestling",
            Challenge("regular", Check(key="st"), Check(key="st", who="Mirtilla")),
        ),
        ("Mirtilla scatta per 60 secondi", Run("sprint", 60, body=Body(who="Mirtilla"), played=True)),
        ("tiro segreto nuoto per 10 minuti per Mirtilla", Secret(Swim(600, body=Body(who="Mirtilla"), played=True))),
        ("tiro Percezione per Orco, non dirlo ai giocatori", Secret(perception(who="Orco"))),
        ("Mirtilla e Orco, tirate Percezione", PartyRoll(perception(), who=("Mirtilla", "Orco"))),
        ("fate tutti un tiro di Percezione", PartyRoll(perception())),
        ("tiro Percezione per entrare di nascosto nel covo", perception(notes=("per entrare di nascosto nel covo",))),
        ("tiro Alchimia", SuccessRoll(Check("Alchimia", "alchimia"))),
        ("dopo tiro Scassinare, prima ascolto", None),
        ("tiro con forza", None),
        ("I'd roll Stealth but I'm in plate", None),
        ("Mirtilla tira la leva", None),
        ("corro 10 minuti a prendere le pizze", None),
    ],
)
def test_overheard_at_a_table_with_sheets(text, intent):
    assert overheard(text, **CAMPAIGN) == intent


@pytest.mark.parametrize(
    "name", ["Palla di Fuoco", "Hidden Lore (Spirits)", "Natural Attacks (Punch)", "Crossbow (ST14)", "Back Kick"]
)
def test_a_name_on_a_sheet_is_taken_whole(name):
    assert summary(overheard(f"roll {name} -2", **CAMPAIGN).check) == f"{name} -2"


def test_lifting_with_someone_includes_the_sender():
    assert read("io e Mirtilla solleviamo 200 kg?", **CAMPAIGN) == Lift(weight=200, helpers=(Body(who="Mirtilla"),))


def test_a_saved_roll_is_expanded_and_takes_modifiers():
    roll = overheard("tiro fendente +1", **CAMPAIGN)
    assert (notation(roll), roll.label) == ("2d6+1+1", "fendente")
    assert isinstance(overheard("tiro colpo grosso", **CAMPAIGN), Several)
    assert notation(overheard("tiro Ascia, se colpisco fendente", **CAMPAIGN).steps[1].request) == "2d6+1"
    assert overheard("fendente", **CAMPAIGN) is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("12", Supply(12)),
        ("ho dodici", Supply(12)),
        ("12 -2", Supply(12, (-2,))),
        ("+3", Supply(3)),
        ("2,5 kg", Supply(2.5, has_unit=True)),
        ("SA 11", Supply(11, key="ht", name="SA")),
        ("arrivo alle 9", None),
        ("sono le 9", None),
        ("3 birre", None),
    ],
)
def test_only_a_short_answer_completes_an_open_question(text, answer):
    assert overheard(text, awaits_answer=True) == answer
    assert overheard(text) is None


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("gara di DE tra Mirtilla e Orco", ["Mirtilla: DE", "Orco: DE"]),
        ("confronto rapido Mirtilla Furtività contro Orco Vista -2", ["Mirtilla: Furtività", "Orco: Vista -2"]),
        ("braccio di ferro con Orco", ["", "Orco:"]),
    ],
)
def test_contests_between_characters(text, sides):
    assert [summary(side) for side in overheard(text, **CAMPAIGN).sides] == sides


def test_a_name_that_no_list_knows_still_decides_the_damage_after_it():
    attack, damage = overheard("roll Cudgel, if I hit 2d", **CAMPAIGN).steps
    assert (attack.request.check.name, damage.only_if) == ("Cudgel", "success")
