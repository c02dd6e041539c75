import pytest

from assistant.model.intent import OverLimit, Unclear
from assistant.model.requests import Attempts, Check, SuccessRoll
from tests.language.reading import overheard, read, summary


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("tiro Scassinare 9 al buio -5", "Scassinare 9 -5(al buio)"),
        ("roll Lockpicking 9 in the dark -5", "Lockpicking 9 -5(in the dark)"),
        ("tiro Scassinare 9 al buio", "Scassinare 9 [al buio]"),
        ("tiro Scassinare 9 non al buio", "Scassinare 9"),
        ("tiro Scassinare 9 al buio -5 per aprire la porta", "Scassinare 9 -5(al buio) [per aprire la porta]"),
        ("tiro Furtività 12 -2 buio +3 nebbia", "Furtività 12 -2(buio) +3(nebbia)"),
        ("tiro Furtività 12 buio -2 nebbia +3", "Furtività 12 -2(buio) +3(nebbia)"),
        ("tiro Furtività 12 meno cinque", "Furtività 12 -5"),
        ("tiro Furtività 12 con penalità di 5", "Furtività 12 -5"),
        ("tiro Furtività 12 più 2 di malus", "Furtività 12 -2"),
        ("tiro Furtività 12 con 2 in meno", "Furtività 12 -2"),
        ("tiro Furtività 12 con un -2 in più", "Furtività 12 -2"),
        ("tiro Furtività 12 con un malus di 2 in più", "Furtività 12 -2"),
        ("tiro Furtività 12 con un punto di bonus", "Furtività 12 +1"),
        ("tiro Furtività 12, sottratti 4 punti", "Furtività 12 -4"),
        ("roll Stealth 12 with an extra 2 penalty", "Stealth 12 -2"),
        ("tiro Furtività dodici anzi tredici", "Furtività 13"),
        ("tiro Furtività 12, no 13, anzi no 14", "Furtività 14"),
        ("tiro Furtività 12 -2 anzi 3", "Furtività 12 -3"),
        ("tiro Furtività 12 anzi Acrobazie 10", "Acrobazie 10"),
        ("roll Stealth eleven not twelve", "Stealth 11"),
        ("roll Stealth 12 minus five and uh plus two", "Stealth 12 -5 +2"),
        ("roll Stealth 12, no 2 guards are there", "Stealth 12"),
        ("tiro Spada 14 -2 = 12", "Spada 14 -2"),
        ("tiro Guidare (Moto) 12 −2", "Guidare (Moto) 12 -2"),
        ("tiro Spada del Destino 15", "Spada del Destino 15"),
        ("ho Furtività 12 ma tiro Acrobazie 10", "Acrobazie 10"),
        ("fuori ci sono -5 gradi, tiro SA 11", "SA 11"),
        ("3d6 contro 12", "12"),
        ("3d6<=12", "12"),
        ("tiro Furtivita\u0300 12\u200b", "Furtivita\u0300 12"),
        ("tiro Spada 14, -3 torso e -2 shock, totale -5", "Spada 14 -3(torso) -2(shock)"),
        ("tiro Furtività 12 non -2 ma -3", "Furtività 12 -3"),
        ("roll Stealth 12, ignore the -2", "Stealth 12"),
        ("roll Guns 13 -2 with the AK-47", "Guns 13 -2(AK)"),
        ("tiro Furtività 12, 2 a mio favore", "Furtività 12 +2"),
        ("tiro Volontà 12, ho 3 PF su 10", "Volontà 12"),
        ("Tavolo 7, tiro Arco 15", "Arco 15"),
        ("tior Furtività 12", "Furtività 12"),
    ],
)
def test_a_roll_is_read_without_being_addressed(text, meaning):
    assert summary(overheard(text).check) == meaning


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("tiro IN 12", "iq"),
        ("tiro de 12", "dx"),
        ("tiro per 11", "per"),
        ("tiro sa 10", "ht"),
        ("Will roll, 12", "will"),
        ("tiro Lancia 13", "spear"),
        ("tiro percezzione 11", "per"),
        ("roll Furtività 12", "stealth"),
        ("tiro Fast-Talk 12", "fast talk"),
        ("tiro Ascia/Mazza 12", "axe mace"),
        ("tiro Danza Goblin 12", "danza goblin"),
    ],
)
def test_names_have_one_key_in_every_language(text, key):
    assert overheard(text).check.key == key


@pytest.mark.parametrize(
    ("text", "meaning", "hyphenated"),
    [("Broadsword-15", "Broadsword 15", True), ("tiro Scassinare-2", "Scassinare -2", False), ("DE-7", "DE -7", False)],
)
def test_a_hyphen_gives_a_level_only_from_seven_and_never_on_an_attribute(text, meaning, hyphenated):
    check = read(text).check
    assert (summary(check), check.hyphenated) == (meaning, hyphenated)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("tiro Furtività 12 buio 2", Unclear("loose_number", "buio 2")),
        ("buio 2, tiro Furtività 12", Unclear("loose_number", "buio 2")),
        ("tiro Furtività 12 con 2 di buio", Unclear("loose_number", "con 2 di")),
        ("tiro Furtività 12 e il buio pesa 3 livelli", Unclear("loose_number", "pesa 3 livelli")),
        ("tiro Furtività 12 — 3 guardie mi guardano", Unclear("modifier_sign", "— 3")),
        ("tiro Furtività 12 con un malus", Unclear("modifier_value", "malus")),
        ("tiro Furtività 12 malus +2", Unclear("modifier_sign", "malus +2")),
        ("tiro Furtività 12 modificatore 2", Unclear("modifier_sign", "modificatore 2")),
        ("tiro Furtività 12,5", Unclear("fraction", "12,5")),
        ("tiro Spada 14 -1 per ogni ferita", Unclear("loose_number", "-1 per ogni ferita")),
        ("tiro SA 11 -2 PF", Unclear("loose_number", "-2 PF")),
        ("tiro Furtività 12 con ingombro 2", Unclear("loose_number", "ingombro 2")),
        ("tiro 3d6+2 contro 12", Unclear("modifier_sign", "3d6+2")),
        ("tiro Spada 99999999999999999999", OverLimit("number")),
        ("tiro Spada 14" + " +1" * 31, OverLimit("modifiers")),
    ],
)
def test_a_number_with_no_plain_role_is_asked_about(text, doubt):
    assert overheard(text) == doubt


def test_a_missing_level_is_left_for_the_table():
    assert overheard("tiro Scassinare") == SuccessRoll(Check("Scassinare", "lockpicking"))


def test_attempts_have_a_count_and_costs():
    check = Check("Scassinare", "lockpicking", 9)
    assert overheard("ritento Scassinare 9 fino a 5 volte") == Attempts(check, tries=5)
    assert read("ritento Scassinare 9 finché non riesco, 1 PF a fallimento") == Attempts(check, fp_cost=1)
    assert read("ritento Scassinare 9 fino a 5 volte, -1 a tentativo") == Attempts(check, tries=5, penalty=1)
    assert overheard("provo Scassinare 9 al massimo 4 volte, ogni fallimento costa 1 PF") == Attempts(
        check, 4, fp_cost=1
    )
    assert overheard("ritento Scassinare 9") == SuccessRoll(check)
