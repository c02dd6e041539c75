"""A sheet typed in any layout gives the same character, or the entry that is at fault."""

import pytest

from assistant.model.character_intents import BadSheet, WriteSheet
from assistant.model.sheet import Sheet, Trait, Weapon
from tests.language.reading import EMPTY
from tests.table_phrases.reading import meaning


def gist(intent):
    sheet = intent.sheet
    return sheet.name.lower(), sheet.system, sheet.attributes, {trait.key: trait.level for trait in sheet.traits}


@pytest.mark.parametrize(
    "text",
    [
        "scheda Mirtilla: FO 11, DE 13, Pronto Soccorso 14, Furtività 12",
        "SCHEDA MIRTILLA: FO 11, DE 13, PRONTO SOCCORSO 14, FURTIVITA' 12",
        "scheda mirtilla fo11 de13 pronto soccorso14 furtivita 12",
        "scheda Mirtilla:FO 11;DE 13;Pronto Soccorso 14;Furtività 12.",
        "scheda di Mirtilla\r\n\r\nFO: 11\r\nDE: 13\r\n\r\nPronto Soccorso: 14\r\nFurtivita\u0300: 12\r\n",
        "Scheda Mirtilla\n- FO 11\n- DE 13\n- Pronto Soccorso 14\n- Furtività 12",
        "scheda Mirtilla\n• Forza = 11\n• Destrezza = 13\n* Pronto Soccorso - 14\n* Furtività – 12",
        "scheda Mirtilla\n1. FO 11\n2. DE 13\n3) Pronto Soccorso 14\n4) Furtività 12",
        "scheda\nNome: Mirtilla\nAttributi:\nFO\t11\nDE\t13\nAbilità:\nPronto Soccorso....14\nFurtività (12)",
        "scheda Mirtilla\nAbilità\tLivello\nFO\t11\nDE\t13\nPronto Soccorso\t14\nFurtività\t12",
        "sheet Mirtilla\nSkill;Level\nST;11\nDX;13\nFirst Aid;14\nStealth;12",
        "scheda Mirtilla\nFO DE\n11 13\nPronto Soccorso 14\nFurtività 12",
        "scheda Mirtilla: FO/DE 11/13, Pronto Soccorso 14, Furtività 12",
        "scheda Mirtilla | FO 11 | DE 13 | Pronto Soccorso 14 | Furtività 12",
        "scheda Mirtilla - FO 11 - DE 13 / Pronto Soccorso 14 / Furtività 12",
        "scheda Mirtilla, FO,11\nDE,13\nPronto Soccorso,14\nFurtività,12",
        "scheda «Mirtilla»: **FO** 11, **DE** 13, **Pronto Soccorso**: 14, “Furtività” 12",
        "scheda Mirtilla: 11 FO, 13 DE, 14 Pronto Soccorso, 12 Furtività",
        "crea una nuova scheda per Mirtilla con forza undici, destrezza 13, Pronto Soccorso a 14 e Furtività a 12",
        "/scheda@RegistaBot   Mirtilla :  FO\u00a011 ,DE 13 ,  Pronto  Soccorso 14,,Furtività 12 grazie",
        "sheet Mirtilla: ST 11 [10]; DX 13 [60]; First Aid/TL8-14 [4]; Stealth-12",
        "Mirtilla's sheet: Strength 11, Dexterity 13, First-Aid 14 and Stealth 12",
        "new character Mirtilla: ST 11, DE 13, First Aid 14, Furtività 12",
    ],
)
def test_every_layout_gives_the_same_character(text):
    expected = ("mirtilla", "gurps", {"st": 11, "dx": 13}, {"first aid": 14, "stealth": 12})
    assert gist(meaning(text, EMPTY)) == expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("scheda Il Rosso: FO 11", "Il Rosso"),
        ("scheda Dr. Kroll: FO 11", "Dr. Kroll"),
        ("scheda Jean-Luc d'Arco FO 11", "Jean-Luc d'Arco"),
        ("scheda Otto: FO 11", "Otto"),
        ("sheet Will: ST 11", "Will"),
        ("scheda Del Vecchio: FO 11", "Del Vecchio"),
        ("scheda R2-D2: FO 11", "R2-D2"),
        ("png Orco 2: FO 11", "Orco 2"),
        ("png Goblin 2\nFO 11", "Goblin 2"),
        ("scheda Sir Bruno Forza 11", "Sir Bruno"),
        ("scheda: FO 11", ""),
        ("scheda FO: 11", ""),
        ("imposta la forza a 11", ""),
        ("set my ST to 11", ""),
        ("aggiungi FO 11 alla mia scheda", ""),
        ("/imposta FO 11", ""),
        ("imposta la FO di Sir Bruno a 11", "Sir Bruno"),
        ("set Mirtilla's ST to 11", "Mirtilla"),
        ("aggiungi FO 11 alla scheda di Mirtilla", "Mirtilla"),
        ("porta la FO a 11", ""),
        ("la mia FO sale a 11", ""),
        ("remember that my ST is 11", ""),
        ("ecco la mia scheda: FO 11", ""),
        ("il mio personaggio si chiama Gino: FO 11", "Gino"),
        ("my character is Gino, ST 11", "Gino"),
        ("modifica Mirtilla: FO 11", "Mirtilla"),
    ],
)
def test_the_name_is_told_from_the_entries(text, name):
    assert meaning(text).sheet == Sheet(name, attributes={"st": 11})


def test_all_four_attributes_make_a_sheet_without_the_word():
    written = meaning("Gino: FO 11, DE 13, IN 12, SA 10", addressed=True)
    assert written.sheet == Sheet("Gino", attributes={"st": 11, "dx": 13, "iq": 12, "ht": 10})


def test_wisdom_marks_plain_scores_as_a_d20_sheet():
    assert gist(meaning("sheet Bob: Str 16, Wis 9", EMPTY)) == ("bob", "d20", {}, {"st": 3, "wisdom": -1})


def test_a_named_sheet_may_hold_only_invented_skills():
    assert gist(meaning("scheda Anna Maria: Danza 12", EMPTY)) == ("anna maria", "gurps", {}, {"danza": 12})


def test_a_full_gurps_sheet():
    written = meaning(
        "png Orco: Vel. base 5,75, Movimento 5, SB 14,5 kg, PD 9/12, PF 11, carico 20 kg, Guidare (Carro) 12, "
        "Spadone a due mani 13, Ascia/Mazza 14 2d+1 taglio, affondo 1d-1"
    )
    assert written == WriteSheet(
        Sheet(
            "Orco",
            attributes={"basic_speed": 5.75, "basic_move": 5, "basic_lift": 14.5, "hp": 12, "fp": 11},
            traits=(
                Trait("Guidare", "driving", 12, "Carro"),
                Trait("Spadone a due mani", "two handed sword", 13),
                Trait("Ascia/Mazza", "axe mace", 14),
            ),
            weapons=(Weapon("Ascia/Mazza", level=14, damage="2d+1 cut"),),
            thrust="1d-1",
            hp_lost=3,
            load=20,
        ),
        npc=True,
    )


def test_a_d20_sheet_holds_bonuses_and_turns_scores_into_them():
    written = meaning("scheda Brando: Forza 16, Riflessi +3, Volontà -1, Furtività + 5, PF 22", EMPTY)
    assert gist(written) == ("brando", "d20", {"hp": 22}, {"st": 3, "reflex": 3, "will": -1, "stealth": 5})
    assert {trait.kind for trait in written.sheet.traits} == {"bonus"}


@pytest.mark.parametrize(
    ("entries", "cause", "part"),
    [
        ("FO 11, Scassinare, DE 13", "bad_entry", "Scassinare"),
        ("FO 11, DE 12,5", "bad_entry", "DE 12,5"),
        ("FO 11, DE 12 13, IN 9", "bad_entry", "DE 12 13"),
        ("FO 11, Furtività 12, Scassinare +2", "bad_entry", "Scassinare +2"),
        ("FO 11, DE 99999999", "bad_entry", "DE 99999999"),
        ("elfa dei boschi, FO 11, DE 13", "bad_entry", "elfa dei boschi"),
        ("FO 11, Forza 12", "conflicting_entries", "Forza 12"),
        ("FO 11, Furtività 12, Stealth 13", "conflicting_entries", "Stealth 13"),
    ],
)
def test_the_entry_at_fault_is_named(entries, cause, part):
    assert meaning(f"scheda Mirtilla: {entries}", EMPTY) == BadSheet(cause, part)
