"""What follows from a wound, the turn order's part in it, and taking things back."""

import random

import pytest

from assistant import limits
from assistant.model.table_state import Character
from assistant.storage import characters
from tests.features.combat.conftest import Cast
from tests.support.table import Table

HIT, FAIL, PASS = [2, 2, 3], [5, 5, 4], [2, 2, 3]


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("subisco 8 danni da taglio", -9),
        ("subisco 8 danni", -8),
        ("subisco 8 danni da taglio, RD 4", -6),
        ("subisco 6 (2) da punta", -10),
        ("subisco 6 danni da impatto alla testa", -8),
        ("subisco 9 danni da taglio al braccio", -7),
    ],
)
def test_stated_damage_meets_dr_only_if_it_has_a_type(cast, words, change):
    assert cast.ada(words).facts["hp_change"] == change


def test_a_button_takes_the_dr_off_a_bare_loss(cast):
    assert cast.ada.press(cast.ada("subisco 5 danni"), "RD").facts["hp"] == 9


def test_shock_weighs_on_the_next_turn_only_and_never_on_a_defense(cast):
    cast.ada("/pd -3")
    assert cast.ada("tiro DE").facts["effective"] == 14
    cast.pass_turns(4)
    assert [cast.ada(f"tiro {name}").facts["effective"] for name in ("DE", "Spada", "SA", "Schivata")] == [
        11,
        11,
        12,
        9,
    ]
    cast.pass_turns(4)
    assert cast.ada("tiro DE").facts["effective"] == 14


@pytest.mark.parametrize(("faces", "states"), [(PASS, []), (FAIL, ["prone", "stunned"]), ([6, 6, 5], ["unconscious"])])
def test_a_major_wound_calls_for_a_knockdown_roll(cast, faces, states):
    assert cast.ada("/pd -7").facts["awaits"] == "knockdown"
    assert cast.ada("tiro SA", dice=faces).facts["awaits"] is None
    assert cast.sheet("Mirtilla")["states"] == states


def test_high_pain_threshold(cast):
    cast.ada("/scheda: vantaggi: Alta Soglia del Dolore")
    cast.ada("/pd -7")
    assert cast.ada("/resisti", dice=PASS).facts["effective"] == 15
    cast.pass_turns(4)
    assert cast.ada("tiro DE").facts["effective"] == 14


def test_the_stunned_roll_to_recover_when_their_turn_comes(cast):
    cast.gm("/stato Elowen stordita")
    assert cast.pass_turns().facts["awaits"] == "stun"
    cast.bea("tiro SA", dice=PASS)
    assert cast.sheet("Elowen")["states"] == []


@pytest.mark.parametrize(("faces", "states"), [(PASS, []), (FAIL, ["dying", "unconscious"]), ([5, 5, 5], ["dead"])])
def test_a_roll_to_stay_alive(cast, faces, states):
    assert cast.ada("/pd -24").facts["awaits"] == "death"
    cast.ada("/resisti", dice=faces)
    assert cast.sheet("Mirtilla")["states"] == states


def test_at_five_times_below_zero_there_is_no_roll(cast):
    assert cast.ada("/pd -72").facts["awaits"] is None
    assert cast.sheet("Mirtilla")["states"] == ["dead"]


def test_passing_the_turn_drops_a_roll_to_stay_awake_and_says_so(cast):
    cast.bea("/pd -5"), cast.bea("/pd -5")
    assert cast.pass_turns().facts["awaits"] == "consciousness"
    assert "Saltato" in cast.pass_turns().text
    cast.pass_turns(3)
    cast.bea("/manovra non faccio niente")
    assert "Saltato" not in cast.pass_turns().text


def test_the_order_passes_over_the_fallen_and_once_over_the_surprised(cast):
    cast.gm("/stato Elowen svenuta"), cast.gm("/stato Orco sorpreso")
    assert [cast.pass_turns().facts["current"] for _ in range(4)] == ["Troll", "Mirtilla", "Orco", "Troll"]


def test_a_turn_rings_its_player(cast):
    assert [span.user for span in cast.pass_turns().replies[0].spans if span.user] == ["bea"]


def test_a_timed_state_ends_when_it_should(cast):
    cast.gm("Orco è avvelenato per 2 round")
    cast.pass_turns(7)
    assert cast.sheet("Orco")["states"] == ["avvelenato"]
    cast.pass_turns()
    assert cast.sheet("Orco")["states"] == []


def test_a_fight_survives_a_restart_and_a_pause_of_days(cast):
    cast.ada("/attacca Orco", dice=HIT)
    cast.table.wait(days=9)
    cast.table.restart()
    assert cast.gm.aside("para", dice=FAIL).facts["awaits"] == "damage"


def test_a_fight_spans_two_networks(cast):
    far = cast.table.player("Ugo", chat="far", network="other", admin=True)
    far(f"/collega {cast.gm('/collega').facts['code']}")
    far("/scheda Ugolino: FO 11, DE 12, IN 10, SA 10")
    cast.gm("/attacca Orco contro Ugolino", dice=HIT)
    assert far.aside("schivo", dice=FAIL).facts["awaits"] == "damage"


def test_with_no_order_a_plain_roll_long_after_a_wound_is_about_something_else(cast):
    cast.gm("/turni fine")
    cast.ada("/pd -7")
    cast.table.wait(hours=1)
    cast.ada("tiro SA", dice=FAIL)
    assert cast.sheet("Mirtilla")["states"] == []
    cast.table.wait(seconds=limits.DUE_SECONDS)
    assert cast.ada("/resisti").facts == {"cause": "no_roll_due"}


def test_a_correction_takes_back_all_that_followed_from_the_roll(cast):
    attack = cast.ada("/attacca Orco", dice=[4, 4, 4])
    cast.gm("/para", dice=FAIL), cast.ada("/danni", dice=[6]), cast.gm("/resisti", dice=FAIL)
    cast.ada("/correggi -1", reply_to=attack)
    assert cast.sheet("Orco")["hp"] == 3
    cast.ada("/correggi -3", reply_to=attack)
    assert (cast.sheet("Orco")["hp"], cast.sheet("Orco")["states"]) == (13, [])
    assert "corretto" in cast.ada("/storico").text


def test_first_aid_heals_once_for_a_set_of_wounds_and_its_owner_can_undo_it(cast):
    cast.bea("/pd -5")
    assert cast.ada("faccio pronto soccorso a Elowen", dice=[*PASS, 5]).facts["hp_change"] == 2
    assert cast.ada("faccio pronto soccorso a Elowen").facts == {"cause": "bandaged"}
    cast.bea("/annulla Elowen")
    assert cast.sheet("Elowen")["hp"] == 5


def test_a_day_of_rest_offers_a_roll_that_heals_more_with_more_hit_points(cast):
    cast.gm("/pd Troll -5")
    rested = cast.gm("/riposo Troll 24 ore")
    assert cast.gm.press(rested, "Troll", dice=PASS).facts["hp_change"] == 2


@pytest.mark.parametrize(("faces", "paid"), [([1, 1, 1], 0), (PASS, 2), ([5, 5, 4], 1), ([6, 6, 6], 2)])
def test_a_spell_pays_by_its_outcome(cast, faces, paid):
    said = cast.bea("lancio Luce a 3 metri", dice=faces)
    assert (said.facts["effective"], said.facts["fp_change"]) == (12, -paid)


MOVES = """/attacca Mirtilla contro Orco; /attacca Elowen contro Troll, 5 colpi;
/attacca Orco contro Mirtilla alla gamba;
/attacca Troll contro Elowen, attacco totale doppio; /attacca Mirtilla contro Troll alla testa; /schiva Mirtilla;
/para Mirtilla; /schiva Elowen; /para; /incassa; /danni; /danni; /danni; /resisti; /resisti Mirtilla; /resisti Elowen;
/prossimo; /manovra Elowen mira Orco; /manovra Orco difesa totale; /pd Mirtilla +3; /pd Troll -20;
/stato Orco a terra"""


def stored(cast) -> list[Character]:
    return characters.every(
        cast.table.assistant._store.db,
        cast.table.assistant._store.db.execute("SELECT table_id FROM characters").fetchone()[0],
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_whole_random_fight_keeps_its_books(seed):
    chance, cast = random.Random(seed), Cast(Table())
    changes = dict.fromkeys(("Mirtilla", "Elowen", "Orco", "Troll"), 0)
    for _ in range(80):
        before, move = stored(cast), chance.choice(MOVES.replace("\n", " ").split("; "))
        said = cast.gm(move, dice=[chance.randint(1, 6) for _ in range(30)])
        if said.intent not in ("refused", "clarify") and stored(cast) != before and chance.random() < 0.2:
            cast.gm("/annulla")
            assert stored(cast) == before, move
        elif "hp_change" in said.facts:
            changes[said.facts["name"]] += said.facts["hp_change"]
        assert {each.sheet.name: -each.sheet.hp_lost for each in stored(cast)} == changes, move
        assert not any(each.sheet.footing.dues for each in stored(cast) if each.sheet.is_("dead"))
