"""The recap: one stretch of play, from the record, with nothing that its reader may not see."""

from assistant.features.recap.periods import periods
from tests.support.looking import all_that_is_read

HOUR = 3600


def play_an_evening(gm, ada):
    gm("/nota il duca si chiama Aldo")
    ada("tiro Furtività", dice=[3, 3, 4])
    ada("tiro Scassinare", dice=[1, 1, 1])
    ada("/pd -4")
    ada("/inventario +20 frecce")
    gm("/punti 3 a tutti")


def test_a_week_later_the_recap_tells_the_last_evening_and_how_things_stand(table, gm, ada):
    play_an_evening(gm, ada)
    table.restart()
    table.wait(days=7)
    said = ada("cosa mi sono persa?")
    assert said.facts == {
        "event": "shown",
        "rolled": 2,
        "notes": ["il duca si chiama Aldo"],
        "notable": [2],
        "wounds": {"Mirtilla": 4},
        "points": {"Mirtilla": 3},
        "loot": {"Mirtilla": {"frecce": 20}},
        "who": [],
    }
    assert "1 settimana fa" in said.text
    assert "Mirtilla · ❤️ 7/11" in said.text


def test_a_pause_begins_a_new_stretch_and_a_button_reaches_the_one_before(table, gm, ada):
    play_an_evening(gm, ada)
    table.wait(days=2)
    gm("/nota il duca è morto")
    said = ada("/riassunto")
    assert (said.facts["notes"], said.facts["wounds"]) == (["il duca è morto"], {})
    assert ada.press(said, "Prima").facts["wounds"] == {"Mirtilla": 4}


def test_the_gm_alone_closes_an_evening_and_can_undo_that(table, gm, ada):
    play_an_evening(gm, ada)
    assert (ada("/riassunto chiudi").intent, ada.aside("fine sessione").intent) == ("refused", "none")
    assert gm.aside("fine sessione").facts["event"] == "closed"
    table.wait(minutes=1)
    ada("tiro Furtività")
    assert ada("/riassunto").facts["rolled"] == 1
    assert gm("/annulla").facts["undone"] == "evening"
    assert ada("/riassunto").facts["rolled"] == 3


def test_what_was_undone_is_left_out(gm, ada):
    for change in ("/pd -4", "/inventario +20 frecce"):
        ada(change)
        ada("/annulla")
    facts = ada("/riassunto").facts
    assert (facts["wounds"], facts["loot"]) == ({}, {})


def test_no_secret_is_in_a_players_recap_or_the_groups(gm, ada):
    gm.in_private("/nota il duca è un vampiro")
    gm.in_private("/png Strigoi: FO 17, DE 12, IN 12, SA 12")
    gm.in_private("/pd Strigoi -5")
    gm("/segreto Furtività per Mirtilla", dice=[1, 1, 1])
    for said in (ada("/riassunto"), ada.in_private("/riassunto"), gm("/riassunto"), gm("/riassunto chiudi")):
        assert (said.facts["rolled"], said.facts["notes"], said.facts["wounds"]) == (0, [], {})
        assert not any(word in all_that_is_read(said.replies) for word in ("vampiro", "Strigoi", "Furtività"))
    assert "vampiro" in gm.in_private("/riassunto").text


def test_a_fight_that_was_left_open_is_in_the_recap(gm, ada, bea):
    gm("/iniziativa")
    said = bea("/riassunto")
    assert (said.facts["who"], "round 1" in said.text) == (["Mirtilla"], True)


def test_hours_between_the_moves_of_a_table_that_plays_by_chat_are_no_pause():
    moves = [9 * HOUR * move for move in range(12)]
    assert periods(moves, ()) == [(0, 99 * HOUR)]
    assert periods([*moves, 300 * HOUR], ()) == [(300 * HOUR, 300 * HOUR), (0, 99 * HOUR)]


def test_what_is_pocketed_in_private_stays_out_of_it(gm, ada):
    ada("/inventario +3 torce")
    ada.in_private("/inventario +1 anello")
    assert gm("/riassunto").facts["loot"] == {"Mirtilla": {"torce": 3}}


def test_loot_is_what_was_kept_of_it(gm, ada):
    ada("/inventario +20 frecce, 2 torce")
    ada("/inventario -5 frecce, -2 torce")
    assert ada("/riassunto").facts["loot"] == {"Mirtilla": {"frecce": 15}}


def test_a_fight_names_every_foe_who_struck_or_was_struck(gm, bea):
    gm("/png Orco: FO 14, DE 11, SA 10, Ascia 12 1d+3 da taglio")
    gm("/png Lupo: FO 10, DE 12, SA 10, Morso 12 1d da taglio")
    bea("/attacco Orco", dice=[6, 5, 5])
    gm("/attacco Lupo Grog", dice=[6, 5, 5])
    gm("/stato Lupo morto")
    assert "Scontro con Orco, Lupo. Nemici abbattuti: Lupo" in bea("/riassunto").text


def test_stray_moves_in_the_days_after_a_closed_evening_are_told_with_it(table, gm, ada):
    play_an_evening(gm, ada)
    gm("/riassunto chiudi")
    for _ in range(2):
        table.wait(days=3)
        ada("tiro Furtività")
    said = ada("/riassunto")
    assert (said.facts["notes"], said.facts["rolled"]) == (["il duca si chiama Aldo"], 4)


def test_gear_that_is_booked_before_the_first_roll_is_no_loot(table, gm, ada):
    ada("/inventario +20 frecce")
    table.wait(minutes=1)
    ada("tiro Furtività")
    ada("/inventario +1 anello")
    assert ada("/riassunto").facts["loot"] == {"Mirtilla": {"anello": 1}}
