"""Inventories and money, a character's and the party's."""

import json

import pytest

from assistant import File
from assistant.limits import ITEMS, ITEMS_AT_ONCE


def items(player, whose=""):
    return player(f"/inventario {whose}").facts["items"]


@pytest.fixture
def ada(ada):
    ada("/inventario +20 frecce, 30 mo, 2 pozioni di cura, una corda")
    return ada


HELD = {"frecce": 20, "mo": 30, "pozioni di cura": 2, "corda": 1}


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("aggiungi 20 frecce all'inventario", {"frecce": 20}),
        ("AGGIUNGI  tre Torce  all’inventario, grazie", {"Torce": 3}),
        ("aggiungi all'inventario una mappa e 2 chiavi", {"mappa": 1, "chiavi": 2}),
        ("aggiungi una spada +1 al mio inventario", {"spada +1": 1}),
        ("segna 5 frecce", {"frecce": 5}),
        ("ho usato 2 frecce", {"frecce": -2}),
        ("ho usato una freccia", {"frecce": -1}),
        ("bevo una pozione", {"pozioni di cura": -1}),
        ("pago 5 monete d'oro all'oste", {"mo": -5}),
        ("pago 2,5 mo", {"mo": -2.5}),
        ("I paid 3 gp for a beer", {"mo": -3}),
        ("togli la corda dall'inventario", {"corda": -1}),
        ("togli tutte le frecce dall'inventario", {"frecce": -20}),
        ("add $50 to my inventory", {"$": 50}),
        ("/inventario –2 frecce +1.000 chiodi", {"frecce": -2, "chiodi": 1000}),
        ("/inventario\n- 2 torce\n\n- razioni x3", {"torce": 2, "razioni": 3}),
        ("/inventory use 3 frecce", {"frecce": -3}),
    ],
)
def test_a_change_that_is_overheard(ada, text, changed):
    assert ada.aside(text).facts["changed"] == changed
    ada("/annulla")
    assert items(ada) == HELD


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("ho trovato 3 gemme", {"gemme": 3}),
        ("metto la chiave nello zaino", {"chiave": 1}),
        ("prendo 10 frecce per 5 mo", {"mo": -5, "frecce": 10}),
        ("I found 12 gold pieces", {"mo": 12}),
    ],
)
def test_a_change_that_must_be_addressed(ada, text, changed):
    assert ada.aside(text).intent == "none"
    assert ada(text).facts["changed"] == changed


@pytest.mark.parametrize(
    "text",
    [
        "ho pagato 20 euro di benzina",
        "ho usato 2 uova",
        "uso una corda per scendere",
        "uso la corda",
        "ho usato 2 frecce ieri e non è servito a niente",
        "non ho usato 2 frecce",
        "pago 5 mo?",
        "do un'occhiata a Grog",
        "passo la parola a Grog",
        "dividiamo il bottino",
        "quante volte ho detto di no?",
        "Grog ha usato 2 frecce",
        "give me a minute",
        "domani faccio l'inventario in negozio",
    ],
)
def test_talk_changes_nothing(ada, bea, text):
    assert ada.aside(text).intent == "none"


@pytest.mark.parametrize(
    ("text", "intent"),
    [("ho usato 2 PF", "pools"), ("prendo 3 danni", "pools"), ("aggiungi 5 kg allo zaino", "load")],
)
def test_other_requests_keep_their_verbs(ada, text, intent):
    assert ada(text).intent == intent


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/inventario -21 frecce", "not_enough"),
        ("/inventario +1 torcia, -1 drago", "no_item"),
        ("/inventario togli frecce", "how_many"),
        ("/inventario +0 frecce", "large_count"),
        ("/inventario +999999999 frecce", "large_count"),
        ("/inventario 9999 incudini da 9999 kg", "too_heavy"),
        (f"/inventario +1 {'a' * 61}", "long_name"),
        ("/inventario " + ", ".join(["1 sasso"] * (ITEMS_AT_ONCE + 1)), "too_many_at_once"),
        ("/inventario Grog +1 sasso", "not_owner"),
        ("/inventario dai 2 frecce a Mirtilla", "same_holder"),
    ],
)
def test_a_refusal_changes_nothing(ada, bea, text, cause):
    assert ada(text).facts["cause"] == cause
    assert items(ada) == HELD


def test_an_inventory_is_bounded(ada):
    names = [f"cosa {number}x" for number in range(ITEMS - len(HELD))]
    for at in range(0, len(names), ITEMS_AT_ONCE):
        ada("/inventario " + ", ".join(f"1 {name}" for name in names[at : at + ITEMS_AT_ONCE]))
    assert ada("/inventario +1 piuma").facts["cause"] == "too_many_items"
    assert ada("/inventario +1 freccia").facts["items"]["frecce"] == 21


def test_two_things_that_fit_are_asked_about(ada):
    ada("/inventario +1 pozione di forza")
    assert ada("bevo una pozione").facts["cause"] == "which_item"


def test_a_question_gets_the_count(ada):
    assert ada.aside("quante frecce ho?").text == "🎒 Mirtilla · frecce: 20"
    assert ada("how much money do I have?").text == "🎒 Mirtilla · mo: 30"


def test_weights_count_toward_the_load(ada, bea):
    ada("/carico 10 kg")
    assert ada("/inventario 4 torce da 0,5 kg, 2 coperte (3 kg in tutto)").facts["load"] == 15
    assert ada("/scheda").facts["encumbrance"] == 1
    assert ada("do 2 torce a Grog").facts["load"] == 14
    assert bea("/scheda").facts["load"] == 1


def test_a_gift_can_be_undone_until_it_is_used(ada, bea):
    ada.aside("do 3 frecce a Grog")
    assert (items(ada)["frecce"], items(bea)) == (17, {"frecce": 3})
    ada("/annulla")
    assert (items(ada), items(bea)) == (HELD, {})
    ada.aside("give Grog 3 frecce")
    bea.aside("ho usato 1 freccia")
    assert ada("/annulla").facts["cause"] == "changed_since"


def test_the_party_has_an_inventory(ada, bea):
    ada.aside("metto 10 mo nella cassa comune")
    bea.aside("prendo 4 mo dalla cassa comune")
    assert (items(ada)["mo"], items(bea), items(ada, "gruppo")) == (20, {"mo": 4}, {"mo": 6})
    bea("/annulla")
    assert (items(bea), ada("il nostro inventario").facts["items"]) == ({}, {"mo": 10})


def test_loot_is_shared_and_the_rest_stays_with_the_party(ada, bea, gm):
    gm("dividi 91 monete d'oro tra tutti")
    assert (items(ada)["mo"], items(bea), items(gm)) == (75, {"monete d'oro": 45}, {"monete d'oro": 1})
    gm("/inventario gruppo +9 mo, 1 statua")
    ada("dividiamo il bottino")
    assert (items(ada)["mo"], items(gm)) == (80, {"statua": 1})
    assert ada("dividiamo il bottino").facts["cause"] == "nothing_to_share"
    gm("/inventario 2 razioni a testa")
    assert (items(ada)["razioni"], items(bea)["razioni"]) == (2, 2)


def test_ones_own_money_is_shared(ada, bea):
    ada("divido 11 mo con gli altri")
    assert (items(ada)["mo"], items(bea)) == (25, {"mo": 5})


def test_an_npcs_things_are_the_gms_secret(ada, gm):
    gm("/png Orco: FO 12")
    gm.in_private("/inventario Orco +777 denti")
    assert ada("/inventario Orco").facts["cause"] == "npc_hidden"
    assert ada.aside("quanti denti ha Orco?").intent == "none"
    for text in ("/inventario Orco", "/inventario Orco +0,5 denti", "/inventario Orco -900 denti"):
        assert "777" not in gm(text).text
    assert "777" in gm("/inventario Orco").to("user:gina")


def test_a_change_in_private_is_told_to_the_gm(ada, gm):
    assert "+500 mo" in ada.in_private("/inventario +500 mo").to("user:gina")


def test_linking_pools_the_parties_inventories_once(table, ada, gm):
    cleo = table.player("Cleo", chat="den", admin=True)
    cleo("/inventario gruppo +5 mo, 1 tenda")
    ada("/inventario gruppo +7 mo")
    for _ in range(2):
        cleo(f"/collega {gm('/collega').facts['code']}")
        assert items(cleo, "gruppo") == {"mo": 12, "tenda": 1}
        cleo("/scollega")
        assert items(cleo, "gruppo") == items(ada, "gruppo")


def test_an_exported_sheet_brings_its_things_back(table, ada):
    (file,) = ada("/esporta schede").replies[0].files
    cleo = table.player("Cleo", chat="den")
    cleo("/importa", file=file)
    assert items(cleo) == HELD
    broken = File(file.name, file.data.replace(b'"count": 20', b'"count": -20'))
    assert cleo("/importa", file=broken).facts["cause"] == "bad_entry"


def gcs(*equipment):
    sheet = {"version": 5, "profile": {"name": "Tilde"}, "attributes": [{"attr_id": "st", "calc": {"value": 10}}]}
    return File("tilde.gcs", json.dumps(sheet | {"equipment": equipment}).encode())


def test_a_gcs_file_brings_its_equipment_and_leaves_what_was_gained(bruno):
    arrows = {"description": "Arrow", "quantity": 10, "weight": "0.1 lb"}
    quiver = {"description": "Quiver", "weight": "1 lb", "children": [arrows]}
    assert bruno("/importa", file=gcs(quiver, arrows)).facts["load"] == 1.5
    assert items(bruno) == {"Quiver": 1, "Arrow": 20}
    assert bruno("I used 10 arrows").facts["load"] == 1
    bruno("/inventory an idol weighing 2 kg")
    assert bruno("/importa", file=gcs(arrows)).facts["load"] == 2.5
    assert items(bruno) == {"Arrow": 10, "idol": 1}
