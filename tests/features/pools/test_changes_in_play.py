"""Changes for the whole party, several in a message, and single levels."""

import pytest

GROG = "scheda Grog: FO 14, DE 10, IN 9, SA 12"


def state(player, name=""):
    facts = player(f"/scheda {name}").facts
    return facts["fp"], facts["hp"], facts["load"]


@pytest.mark.parametrize(
    "text", ["tutti perdono 2 PF", "perdete tutti 2 PF", "togli 2 PF a tutti", "everyone loses 2 FP", "tutti -2 PF"]
)
def test_the_party_loses_fatigue_in_one_step(table, ada, bruno, gm, text):
    bruno(GROG)
    brand = table.player("Ciro")
    brand("scheda Brando: Riflessi +3, PF 22")
    gm.aside(text)
    assert (state(ada), state(bruno), state(brand)) == ((8, 11, 0), (10, 14, 0), (None, 22, 0))
    gm("/annulla")
    assert (state(ada)[0], state(bruno)[0]) == (10, 12)


@pytest.mark.parametrize("text", ["riposate tutti 20 minuti", "il gruppo riposa 20 minuti", "you all rest 20 minutes"])
def test_the_party_rests(ada, bruno, gm, text):
    bruno(GROG)
    gm("tutti perdono 5 PF")
    assert gm.aside(text).text.count("20 minut") == 1
    assert (state(ada)[0], state(bruno)[0]) == (7, 9)


def test_only_the_gm_changes_the_party(ada, gm):
    assert ada.aside("tutti perdono 2 PF").intent == "none"
    assert ada("tutti perdono 2 PF").facts == {"cause": "not_gm"}


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Mirtilla recupera tutto", (10, 11, 0)),
        ("Mirtilla recupera tutti i PF", (10, 8, 0)),
        ("Mirtilla recovers all her HP", (8, 11, 0)),
        ("recuperate tutto", (10, 11, 0)),
    ],
)
def test_a_full_recovery(ada, gm, text, after):
    ada("perdo 2 PF e 3 PD")
    gm.aside(text)
    assert state(ada) == after


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("perdo 2 PF e 3 PD", (8, 8, 0)),
        ("perdo 3 PF e recupero 1 PF", (8, 11, 0)),
        ("perdo 2 PF, subisco 3 danni e porto 5 kg", (8, 8, 5)),
        ("I lose 2 FP and take 3 damage", (8, 8, 0)),
        ("poso lo zaino, porto 5 kg", (10, 11, 5)),
    ],
)
def test_changes_in_one_message_are_made_and_undone_together(ada, text, after):
    ada.aside(text)
    assert state(ada) == after
    ada("/annulla")
    assert state(ada) == (10, 11, 0)


def test_one_refused_change_stops_the_others(ada, bruno, gm):
    bruno(GROG)
    assert ada("perdo 2 PF e Grog perde 3 PD").facts == {"cause": "not_owner"}
    assert state(ada) == (10, 11, 0)


@pytest.mark.parametrize(
    ("text", "roll", "level"),
    [
        ("alza Scassinare di 2", "Scassinare", 16),
        ("abbassa la FO di uno", "FO", 10),
        ("raise Stealth by 1", "Furtività", 13),
        ("aumenta Volontà di 1", "Volontà", 13),
        ("alza la DE di Mirtilla di 1", "DE", 14),
        ("alza Scassinare a 15", "Scassinare", 15),
        ("alza FO e DE di 1", "FO", 12),
        ("alza FO e DE di 1", "DE", 14),
    ],
)
def test_a_level_is_raised_or_lowered(ada, text, roll, level):
    assert ada.aside(text).intent == "sheet"
    assert ada(f"tiro {roll}").facts["base"] == level


@pytest.mark.parametrize("text", ["alza Nuotare di 2", "alza FO e Nuotare di 1", "abbassa Scassinare di 20"])
def test_a_doubtful_shift_changes_nothing(ada, text):
    assert ada(text).facts.keys() & {"command", "cause"}
    assert ada("/scheda").facts["traits"] == {"Scassinare": 14, "Furtività": 12}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("quanto ho in Scassinare?", "Mirtilla · Scassinare 14"),
        ("what's my Stealth?", "Mirtilla · Furtività 12"),
        ("qual è la mia Percezione?", "Mirtilla · Percezione 12"),
        ("quanto ha Mirtilla in DE?", "Mirtilla · DE 13"),
        ("quanto ho in Nuotare?", "Nuotare 6 (Minimo: SA−4)"),
        ("come sto messo?", "Punti Fatica 10/10"),
    ],
)
def test_a_level_is_told(ada, text, told):
    assert told in ada(text).text


def test_an_npcs_level_is_told_to_the_gm_alone(ada, gm):
    gm("png Orco: FO 17")
    assert ada("quanto ha l'Orco in FO?").facts == {"cause": "npc_hidden"}
    said = gm("quanto ha l'Orco in FO?")
    assert "17" in said.to("user:gina")
    assert "17" not in said.text


@pytest.mark.parametrize("text", ["avanti", "passo", "passa al prossimo", "ho finito, avanti il prossimo"])
def test_the_turn_is_passed_in_other_words(ada, gm, text):
    gm("ordine di turno: Mirtilla 6, Orco 5")
    assert ada.aside(text).facts["current"] == "Orco"


def test_avanti_from_someone_else_is_talk(ada, bruno, gm):
    gm("ordine di turno: Mirtilla 6, Orco 5")
    assert bruno.aside("avanti").intent == "none"
    assert gm.aside("aggiungi Lupo all'iniziativa con velocità 7").facts["order"] == ["Lupo", "Mirtilla", "Orco"]


def test_a_refused_third_change_takes_back_the_first_too(ada, bruno, gm):
    bruno("scheda Grog: FO 14, SA 12")
    assert ada("perdo 2 PF, porto 30 kg e Grog perde 3 PF").facts == {"cause": "not_owner"}
    sheet = ada("/scheda").facts
    assert (sheet["fp"], sheet["load"]) == (10, 0)
