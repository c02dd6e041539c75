"""Talk, rolls and rules questions are never taken for table phrases."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.language.scanner import scan
from assistant.language.table import read_table_message
from assistant.language.table.words import words_of
from assistant.model.intent import Intent
from tests.language.reading import EMPTY
from tests.table_phrases.reading import BUSY, meaning

SAMPLES = [*Path(__file__).parents[3].glob("shared/phrases/*.jsonl"), *Path(__file__).parents[1].rglob("*.jsonl")]

TALK = """scheda video: RTX 3080 | la scheda madre è andata | porto 2 kg di salsicce | porto io le birre | perdo 2 PF?
    | se cado perdo 2 PF | ieri ho perso 2 PF | non sono il GM di nessuno | sono il GM più cattivo del mondo
    | il master è cattivo | sono il GM? | prossimo giovedì non ci sono | era -5 stamattina | era il 12 | era ora
    | salva la principessa: è in pericolo | condizione necessaria ma non sufficiente | elimina l'Orco | uso la corda
    | metti la sveglia alle 7 | riposo in pace | aggiungi 2 uova | perché no? | ah no, 12 | pizza per tutti
    | +1 per la pizza | !!! | ! ciao | / | !meteo | !play music | !poll | link https://example.org | turni di notte
    | iniziativa lodevole | regola numero uno: mai dividersi | collega simpatico | master, Bea? | Bea posa 2 foto
    | next week works for me | save the date: 12 June | I take 5 | I lost 2 pounds of flour | turns out it was 5
    | make Bea a sandwich | set the table for 6 | I rest my case | character is 80 percent of it | rest 5 | use force
    | l'Orco porta 2 amici | cambio idea | I drop 2 coins | it's 12 | personaggio fantastico, 10 e lode
    | porta 3 coltelli | metti scudo 2 | pg livello 5 | learn history 101 | passo a Mirtilla | make it 8 | ah +1"""
FOR_THE_GAME = """History 12 | History 12 -2 | iniziativa +3 | iniziativa Mirtilla +3 | initiative +2 with advantage
    | save vs DC 15 | save Reflex d20+3 | Percezione -2 per tutti | -3 a Travestimento 14 | CD 15 | danni +2
    | uso Scassinare 12 | porto 30 kg con FO 10, che ingombro ho? | aggiungi 3 a Spada 14 | ah no, -2 a Scassinare 12
    | tiro segreto Percezione per Mirtilla | Mirtilla, tira Percezione -2 | ritiro Scassinare 9 | regola del salto
    | perché il 17 è critico? | cosa succede se perdo 5 PF | il GM può tirare in segreto
    | il master è obbligato a tirare | riposo 10 minuti, quanti PF recupero?
    | why is a 17 a failure | Mirtilla ha Frusta 14, tira | abilità 12 -2
    | personaggio con FO 12 quanto solleva | npc Perception 10 | iniziativa Destrezza +2, bonus +1"""


@pytest.mark.parametrize("text", TALK.split("|"))
def test_talk_gets_silence(text):
    assert meaning(text.strip()) is None


@pytest.mark.parametrize("text", FOR_THE_GAME.split("|"))
def test_rolls_and_questions_are_left_to_the_game(text):
    assert meaning(text.strip(), addressed=True) is None


@pytest.mark.parametrize("path", sorted(SAMPLES), ids=lambda path: path.stem)
def test_no_labelled_roll_question_or_chatter_is_a_table_phrase(path):
    samples = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    plain = [case for case in samples if not case["text"].startswith(("/", "!"))]
    table = EMPTY | {"has_sheet": True, "is_gm": True, "characters": BUSY["characters"]}
    assert [case["text"] for case in plain if meaning(case["text"], table, addressed=case.get("addressed", True))] == []


@pytest.mark.parametrize("text", ["chi porta le birre?", "evening all", "tiro Scassinare 9 al buio -5", "2d6+3", "ok"])
def test_most_messages_are_dismissed_without_a_query(text):
    assert read_table_message(text, scan(text), addressed=False, context=None) is None


PIECES = [*"/!:,.+-()?\n", "2", "1,5", "2d+1", "Orco", "buio", "FO", "kg", "minuti", "/scheda", "/salva", "/turni"]
ENTRIES = sorted({entry for lang in ("it", "en") for entry in words_of(lang).tags.meanings})


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(ENTRIES), max_size=7), st.booleans())
def test_any_run_of_table_words_gives_an_intent_or_silence(words, addressed):
    assert isinstance(meaning(" ".join(words), addressed=addressed), Intent | None)
