"""Stat blocks: pasted, quoted, in parts, or in a text file."""

from pathlib import Path

import pytest

from assistant import File, limits
from assistant.features.sheets.block import read_block
from corpus.stat_blocks import judge, load

WORKING = sorted((Path(__file__).parents[3] / "corpus" / "blocks" / "working").glob("*.toml"))
BLOCK = """Ondina Bassà, 34 anni, 61 kg
FO 11 [10]; DE 13 [60]; IN 12 [40]; SA 10 [0].
PD 12; Schivata 9; RD 4/2
Vantaggi: Riflessi da Combattimento [15].
Svantaggi: Curiosità (12) [-5].
Abilità: Barche-13 [2]; Furtività-14 [4].
Arpione (14): 1d+2 da punta, Portata 1."""
READ = {"name": "Ondina Bassà", "hp": 12, "dr": 4, "weapons": ["Arpione"], "traits": {"Barche": 13, "Furtività": 14}}


def part(said, like=READ):
    return {key: said.facts.get(key) for key in like}


@pytest.mark.parametrize("path", WORKING, ids=lambda path: path.stem)
def test_the_labelled_blocks_stay_read(path):
    verdicts = [judge(block, read_block(block.text.strip(), block.lang).sheet) for block in load(path)]
    assert sum(not each.missed for each in verdicts) >= 0.85 * len(verdicts)
    assert sum(bool(each.wrong) for each in verdicts) <= 2


def test_a_block_gives_its_values_and_no_cost_age_or_weight(bruno):
    said = bruno(f"/scheda\n{BLOCK}")
    assert part(said) == READ
    assert said.facts["advantages"] == ["Riflessi da Combattimento", "Curiosità"]
    assert said.facts["attributes"]["st"] == 11
    assert bruno("tiro Curiosità").facts["effective"] == 12
    assert bruno("tiro Schivata").facts["effective"] == 9


def test_what_was_not_understood_is_listed_and_the_rest_is_kept(bruno):
    said = bruno("/scheda Nina: una ladra, FO 9, DE 14, Svantaggi, Furtività 15")
    assert (said.facts["traits"], said.facts["unread"]) == ({"Furtività": 15}, ["una ladra", "Svantaggi"])
    assert "Non ho letto: «una ladra»" in said.text


@pytest.mark.parametrize("prose", ["sfama 45 persone con 2 sacchi", "apre solo dalle 5 alle 7", "ha 4 vite su 9"])
def test_numbers_in_prose_are_no_skills(prose):
    sheet = read_block(f"Oste\nfo 10 de 10 in 10 sa 10\nrissa 11\n{prose}", "it").sheet
    assert [trait.name.lower() for trait in sheet.traits] == ["rissa"]


def test_a_self_control_number_at_the_very_end_is_kept(bruno):
    bruno("/scheda Nina: FO 9; svantaggi: Avidità (9)")
    assert bruno("tiro Avidità").facts["effective"] == 9


def test_the_command_as_a_reply_reads_the_message_that_it_answers(gm):
    assert part(gm("/png", quoted=BLOCK)) == READ


def test_a_block_that_the_app_split_is_added_to(table, bruno):
    first, second = BLOCK.split("Abilità")
    bruno(f"/scheda\n{first}")
    assert bruno.aside("ci vediamo alle 9, porto 2 pizze").intent == "none"
    assert part(bruno.aside(f"Abilità{second}")) == READ
    table.wait(seconds=limits.BLOCK_GOES_ON_SECONDS + 1)
    assert bruno.aside("Nuotare-12 [1]; Legge-11 [2]; Storia-12 [4].").intent != "sheet"


@pytest.mark.parametrize("name", ["ondina.txt", "ondina.md"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_file_is_read_however_it_was_saved(bruno, name, encoding, line_end):
    assert part(bruno("/importa", file=File(name, BLOCK.replace("\n", line_end).encode(encoding)))) == READ


def test_a_text_file_past_the_limit_or_without_values_is_refused(bruno):
    assert bruno("/importa", file=File("a.txt", b"FO 1 " * limits.TEXT_FILE_BYTES)).facts == {"cause": "long_text"}
    assert bruno("/importa", file=File("a.txt", b"ciao a tutti\ncome va")).facts == {"cause": "no_values"}


def test_a_block_pasted_in_private_is_offered_and_kept_only_on_a_yes(bruno):
    offer = bruno.in_private(BLOCK)
    assert (offer.intent, bruno.in_private("/schede").facts["names"]) == ("sheet_offer", [])
    kept = bruno.press(offer, "Tienila", chat="bruno", private=True)
    assert part(kept) == READ
    assert bruno.aside(BLOCK).intent == "none"


def test_a_sheet_shows_on_one_screen_with_buttons_for_its_lists(bruno):
    skills = ", ".join(f"Abilità{letter}{other} 12" for letter in "abcdefgh" for other in "abcdefgh")
    bruno(f"/scheda\n{BLOCK}\nAbilità: {skills}")
    shown = bruno("/scheda")
    assert len(shown.text) < 700
    assert "Abilitàhh 12" in bruno.press(shown, "Abilità").text
    assert "Portata 1" in bruno.press(shown, "Armi").text


@pytest.mark.parametrize(
    ("words", "fact", "value"),
    [
        ("da adesso ho RD 3", "dr", 3),
        ("no, i punti fatica sono 13", "fp", 13),
        ("si chiama Ysolde, ha forza 9", "name", "Ysolde"),
        ("aggiungi il vantaggio Fortuna", "advantages", ["Fortuna"]),
    ],
)
def test_a_sheet_is_changed_in_plain_words(ada, words, fact, value):
    ada(words)
    assert ada("/scheda").facts[fact] == value
