"""The answer comes first and is worked out, follows up, knows the asker's sheet, and is never rolled."""

from pathlib import Path

import pytest

from corpus.answers import judged
from tests.support.table import Table

QUESTIONS = Path(__file__).parents[3] / "corpus" / "questions"


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def gm(table):
    gm = table.player("Gina")
    gm("/gm me")
    return gm


@pytest.fixture
def ada(table):
    return table.player("Ada")


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("how much move do i keep at heavy encumbrance", "×0.4"),
        ("ho già parato una volta sto turno, la seconda a quanto va?", "−4"),
        ("16 PD, quanti danni per storpiargli il braccio?", "9 PD"),
        ("he has 12 hp, how much injury cripples his foot?", "5 HP"),
        ("DE 13 e SA 12, che Velocità viene?", "Velocità base 6,25"),
        ("what's my parry with skill 15?", "Parry 10"),
        ("parry 11, this is my third parry this turn. whats my number", "Parry 3"),
        ("schivata 9, sono stordito: contro quanto tiro?", "Schivata 5"),
        ("dodge 9 and I'm down to 3 of my 12 hp, what is it now?", "Dodge 5"),
        ("11 da taglio al torso contro RD 3, quanti pd perde?", "12 PD"),
        ("5 crushing to the skull, how much injury?", "12 HP"),
        ("12 piercing with armor divisor 2 vs DR 7, how much gets in?", "9 HP"),
        ("what's the multiplier for cutting damage to the neck?", "×2"),
        ("che malus ho a colpire l'occhio?", "−9"),
        ("fired 8 shots, recoil 2, made it by 5, how many hit?", "Hits: 3"),
        ("10 max hp and im at -23, whats the penalty to stay awake", "HT at −2"),
        ("ho 13 pd, da quanti danni è ferita grave?", "Da 7"),
        ("how much does first aid heal at TL 5?", "1d−2"),
        ("incantesimo a 20 che costa 5, quanto pago?", "3 punti fatica"),
        ("reaction roll came up 17, what does that mean?", "Very good"),
        ("with Will 16 what do I roll against for a fright check?", "You roll against 13"),
        ("with skill 16, what do I roll against to hit the neck with move and attack?", "You roll against 7"),
        ("whats the default for lockpicking with IQ 12", "You roll against 7"),
        ("ho perso 7 pf, quanto devo riposare?", "70 minuti"),
        ("can I parry an arrow?", "No"),
        ("scassinare 13, -4 per il buio e +2 per gli attrezzi. contro quanto devo tirare?", "Abilità effettiva 11"),
        ("ho 13 in scassinare e -4 di buio, quanto devo fare coi dadi?", "Abilità effettiva 9"),
        ("scassinare 13 -4, ci sono 2 guardie, contro quanto tiro?", "Abilità effettiva 9"),
        ("scassinare 13, contro quanto devo tirare?", "Abilità effettiva 13"),
        ("DE 12 -3, a quanto tiro?", "Abilità effettiva 9"),
        ("lockpicking 14 at -5, what do i need to roll", "Effective skill 9"),
        ("swimming 12, medium encumbrance, got pushed off the boat. whats my target number", "You roll against 8"),
        ("climbing 13, heavy encumbrance, stone wall. what do i roll against?", "You roll against 7"),
        ("spada 14, -2 per il buio, miro al collo, contro quanto tiro?", "Tiri contro 7"),
        ("spada 14, -5 per il buio, miro al collo, contro quanto tiro?", "Tiri contro 4"),
        ("sword 14, neck at -5, what do I roll against?", "You roll against 9"),
        ("schivata 9, -2 per il fango, contro quanto tiro?", "Schivata 7"),
        ("dodge 9, stunned -4, what do I roll against?", "Dodge 5"),
        ("dodge 9, medium encumbrance -2, what do I roll against?", "Dodge 7"),
        ("whats the formula for km hiked in a day", "In a day you cover 10 × Move km"),
    ],
)
def test_the_answer_opens_the_reply(ada, question, opening):
    said = ada(question)
    assert said.intent == "rule"
    assert said.text.startswith(opening)


@pytest.mark.parametrize(
    ("questions", "opening"),
    [
        (["la ritirata quanto dà alla schivata?", "e alla parata?"], "Parata: +1"),
        (["whats the penalty to hit the neck?", "and the groin?", "and a hand?"], "−4"),
        (["what does a second parry cost?", "and with a fencing weapon?"], "−2"),
        (["che parata ho con abilità 12?", "e con 17?"], "Parata 11"),
        (["che malus ho a mirare al cranio?", "e i danni come vanno?"], "Ferita ×4"),
        (["basic lift for st 9?", "and st 13"], "17 kg"),
        (["danno di fendente con fo 12?", "e fo 15"], "Fendente 2d+1"),
        (["basic speed with dx 12 ht 10?", "and dx 14"], "Basic Speed 6,"),
        (["quanto vale il blocco con scudo a 12?", "ah no scusa ce l'ho a 16"], "Blocco 11"),
        (["whats my parry with skill 12?", "oops sorry i meant 14"], "Parry 10"),
        (["furtività 12 con -3, a quanto tiro?", "e con -5"], "Abilità effettiva 7"),
    ],
)
def test_a_follow_up_continues_the_last_question(ada, questions, opening):
    assert [ada(question) for question in questions][-1].text.startswith(opening)


def test_a_follow_up_is_the_askers_own_and_lapses(table, ada):
    ada("whats the penalty to hit the neck?")
    assert table.player("Bea")("and the groin?").intent == "unknown"
    table.wait(hours=1)
    assert ada("and the groin?").intent == "unknown"


@pytest.mark.parametrize(
    ("request_", "intent"),
    [
        ("ok tiro Schivata 9", "success_roll"),
        ("ok spada 15", "success_roll"),
        ("e attacco con spada 14", "success_roll"),
        ("e d20+5", "dice"),
        ("e furtività 12", "success_roll"),
        ("no scusa, tiro spada 16", "success_roll"),
        ("puoi tirare Pronto Soccorso 13?", "success_roll"),
        ("con parata 11 che probabilità ho?", "odds"),
        ("come la prende la guardia? tiro di reazione +3", "reaction"),
        ("quanto salto in lungo con Movimento 5?", "jump"),
    ],
)
def test_a_request_stays_a_request_after_a_question(ada, request_, intent):
    ada("che parata ho con abilità 12?")
    assert ada(request_).intent == intent


def test_a_question_about_oneself_uses_the_sheet_and_the_state(ada):
    ada("/scheda Mirtilla: FO 14, DE 12, IN 10, SA 12, Spada 14")
    assert ada("quanto ho di schivata se arretro?").text.startswith("Mirtilla · Schivata 12")
    assert ada("what's my dodge if I retreat?").text.startswith("Mirtilla · Dodge 12")
    assert ada("quanti danni servono per storpiare il mio braccio?").text.startswith("Mirtilla · 8 PD")
    ada("sono stordita")
    assert ada("quanto ho di parata da seduta?").text.startswith("Mirtilla · Parata 4")


def test_the_number_to_roll_against_comes_from_the_sheet_and_is_not_rolled(ada):
    ada("/scheda Mirtilla: FO 10, DE 12, IN 10, SA 12, Scassinare 13")
    said = ada("scassinare a -4, contro quanto devo tirare?")
    assert (said.intent, said.facts["effective"]) == ("odds", 9)


@pytest.mark.parametrize(
    "question", ["guard has no idea im behind him. does he get a dodge", "non mi ha visto, può parare?"]
)
def test_a_foe_who_has_not_noticed_is_unaware(ada, question):
    assert ada(question).facts["card"] == "defense.unaware"


def test_a_corrected_question_leaves_the_sheet_alone(ada):
    ada("/scheda Mirtilla: FO 10, DE 12, IN 10, SA 12")
    ada("danno di fendente con fo 12?")
    assert ada("no scusa ho fo 15").text.startswith("Fendente 2d+1")
    assert "FO 10" in ada("/scheda").text


def test_an_npcs_numbers_go_to_the_gm_alone(gm, ada):
    gm("/png Orco: FO 16, DE 12, IN 8, SA 12")
    question = "quanti danni servono per storpiare il braccio di Orco?"
    assert "9 PD" not in " ".join(reply.text for reply in ada(question).replies)
    assert [reply.to.kind for reply in gm(question).replies if "9 PD" in reply.text] == ["user"]


@pytest.mark.parametrize(
    "question",
    [
        "quanti danni fa palla di fuoco?",
        "quanto costa in punti riflessi da combattimento?",
        "how much damage does a broadsword do?",
        "how does parrying work in Savage Worlds?",
        "Does Combat Reflexes stack with Enhanced Parry?",
        "quante ore di studio servono per alzare un'abilità",
        "how many hours of training to raise Climbing?",
    ],
)
def test_what_is_not_covered_is_declined(ada, question):
    assert ada(question).intent == "unknown"


def test_a_long_story_is_offered_a_card_and_not_given_one(ada):
    said = ada("We were all on the bridge last night and it went on for hours. " * 4 + "How does a feint work?")
    assert said.intent == "unknown"
    assert ada.press(said, "Feint").facts["card"] == "maneuvers.feint"


def test_the_gm_turns_a_declined_question_into_a_card(gm, ada):
    assert "/addrule" in gm("how long does a torch burn?").text
    assert "/addrule" not in ada("how long does a torch burn?").text
    assert gm("/addrule One hour.").facts == {"change": "added", "title": "how long does a torch burn"}
    assert ada("how long does a torch last?").text.startswith("One hour.")


def test_a_card_of_the_table_wins(gm, ada):
    gm("/addrule Parrying again: Only -2 here.")
    assert ada("what is the penalty for a second parry?").text.startswith("Only -2 here.")


@pytest.mark.parametrize("number", ["0", "-3", "0.5", "999999", "9" * 30])
@pytest.mark.parametrize(
    "question",
    [
        "with {0} hp how much damage cripples an arm?",
        "with {0} hp what happens below a third of my hp?",
        "{0} cutting with armor divisor {0} vs DR {0}, how much injury?",
        "{0} shots, recoil {0}, made it by {0}, how many hit?",
        "with {0} fp when is my move halved by fatigue?",
        "{0} hp and im at -{0}, whats the penalty to stay awake?",
    ],
)
def test_odd_numbers_break_nothing(ada, question, number):
    assert ada(question.format(number)).intent != "error"


@pytest.mark.parametrize("path", sorted(QUESTIONS.glob("working-*.jsonl")), ids=lambda path: path.stem)
def test_the_working_questions_get_their_answers(path):
    verdicts = judged(path)
    missed = [(asked.text, verdict) for asked, verdict in verdicts if verdict != "right"]
    assert len(missed) <= 0.03 * len(verdicts), missed
