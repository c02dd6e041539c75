"""Copies, groups, retirement and loans."""

import pytest

from assistant import limits

BRIGAND = "/png Brigante: FO 12, DE 11, IN 9, SA 11, Spada 12 1d+2 taglio"
BANDITS = [f"Bandito {number}" for number in (1, 2, 3, 4)]


@pytest.mark.parametrize("words", ["4 banditi come il Brigante", "crea 4 banditi: FO 12, DE 11, IN 9, SA 11"])
def test_copies_are_numbered_and_each_has_its_own_hit_points(gm, words):
    gm(BRIGAND)
    assert gm(words).facts["names"] == BANDITS
    gm("/pd Bandito 2 -5")
    assert [gm.in_private(f"/scheda {name}").facts["hp"] for name in BANDITS] == [12, 7, 12, 12]


def test_a_group_rolls_joins_the_turns_and_is_removed_together(gm, ada):
    gm("/turni Mirtilla")
    gm("crea 4 banditi: FO 12, DE 11, IN 9, SA 11")
    assert len(gm("i banditi tirano DE").facts["rolls"]) == 4
    assert set(gm("/turni aggiungi banditi").facts["order"]) == {"Mirtilla", *BANDITS}
    assert gm("/elimina scheda banditi").facts["names"] == BANDITS
    gm("/annulla")
    assert set(BANDITS) < set(gm.in_private("/schede").facts["names"])


def test_only_the_gm_makes_a_band_and_not_past_the_limit(gm, ada):
    gm(BRIGAND)
    assert ada("/copia 4 banditi come Mirtilla").intent == "refused"
    assert gm(f"/copia {limits.COPIES + 1} banditi come Brigante").facts["cause"] == "too_many_copies"


def test_a_retired_character_is_kept_out_of_play_until_it_is_used_again(gm, ada, bea):
    assert ada("/congeda Mirtilla").facts["event"] == "retired"
    assert [each["who"] for each in gm("/tutti DE").facts["rolls"]] == ["Grog"]
    ada("/usa Mirtilla")
    assert ada("tiro Scassinare").facts["effective"] == 14


def test_a_borrower_plays_a_character_for_an_evening_and_cannot_delete_it(table, gm, ada, bea):
    assert bea("/pd Mirtilla -1").intent == "refused"
    assert ada("/affida Mirtilla a Bea").facts["event"] == "lent"
    assert bea("/pd Mirtilla -1").facts["hp"] == 10
    assert bea("/elimina scheda Mirtilla").intent == "refused"
    table.wait(hours=limits.LOAN_HOURS + 2)
    gm("3d6")
    assert bea("/pd Mirtilla -1").intent == "refused"


def test_a_loan_is_taken_back(gm, ada, bea):
    ada("/affida Mirtilla a Bea")
    assert ada("mi riprendo Mirtilla").facts["event"] == "returned"
    assert bea("/pd Mirtilla -1").intent == "refused"
