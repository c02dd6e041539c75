"""Which roll a correction or a reveal is about, and when it is about none."""

import pytest

from tests.support.table import Table


@pytest.mark.parametrize("text", ["ah no erano 3", "ah no, erano 12", "oh no, it was 3", "ah no, era il postino"])
def test_talk_after_a_roll_corrects_nothing(ada, text):
    ada("tiro FO")
    assert ada.aside(text).intent == "none"


def test_an_overheard_correction_that_fits_no_roll_is_talk(ada):
    ada("nuoto per 1 minuto, Nuotare 15", dice=[1, 2, 3])
    assert ada.aside("no wait it was at 8").intent == "none"
    assert ada("no wait it was at 8").facts == {"cause": "not_correctable"}


def test_a_reply_never_corrects_another_roll(gm, ada):
    ada("tiro Percezione", dice=[6, 4, 3])
    secret = gm("tiro segreto Percezione per Mirtilla")
    assert ada("era a +2", reply_to=secret).facts == {"cause": "secret"}
    assert ada("era a +2", reply_to=secret.replies_to("user:gina")[0].id).facts == {"cause": "no_roll"}
    assert ada("era a +2", reply_to=gm("/schede")).facts == {"cause": "no_roll"}


def test_the_gm_corrects_the_player_replied_to(gm, ada, bea):
    ada("tiro Scassinare")
    bea("tiro Spada")
    assert gm.aside("ah no, era a -2", reply_to="theirs", reply_to_user="ada").facts["effective"] == 12


def test_a_correction_names_a_condition_or_another_skill(gm, ada):
    gm("condizione nebbia -3")
    ada("tiro Scassinare -1", dice=[3, 3, 4])
    assert ada.aside("ah no, non era nella nebbia").intent == "none"
    assert ada.aside("ah no, era nella nebbia").facts["effective"] == 10
    facts = ada.aside("ah no, era Furtività").facts
    assert (facts["base"], facts["effective"], facts["total"]) == (12, 8, 10)


def test_a_secrets_number_is_never_given_again(gm):
    for _ in range(2):
        gm("tiro segreto 1d6")
    assert gm("/rivela 2").intent == "reveal"
    assert "/rivela 3" in gm("tiro segreto 1d6").to("user:gina")
    assert gm("/rivela 2").facts == {"cause": "no_secret"}


def test_a_secret_is_revealed_by_its_character(gm, ada, bea):
    gm("tiro segreto Percezione per Mirtilla")
    gm("tiro segreto Percezione per Grog")
    assert gm.aside("rivela il tiro segreto di Mirtilla").facts["base"] == 12
    assert gm.aside("reveal Mirtilla's secret roll").facts == {"cause": "no_secret"}


def test_an_unknown_command_gets_one_line_an_hour(table, ada):
    assert ada.aside("!boh").intent == "none"
    assert ada.aside("/boh").intent == "unknown"
    assert ada.aside("/mah").intent == "none"
    assert ada("/mah").intent == "unknown"
    table.wait(hours=1)
    assert ada.aside("/boh").intent == "unknown"


def test_the_table_of_an_inline_roll_is_pruned():
    table = Table()
    table.player("Ada", chat="inline:abc", anonymous=True)("3d6")
    bea = table.player("Bea", anonymous=True)
    bea("3d6")
    table.wait(days=8)
    assert len(bea("/storico").facts["rolls"]) == 1
    db = table.assistant._store.db
    assert [db.execute(f"SELECT count(*) FROM {kind}").fetchone()[0] for kind in ("tables", "chats", "rolls")] == [
        1
    ] * 3
