import pytest


@pytest.fixture
def lyra(bruno):
    bruno("/scheda Lyra: Furtività +5, CA 14, PF 7")
    return bruno


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Lyra ha PF 16/16", "16/16"),
        ("Lyra ha 12 su 16 punti ferita", "12/16"),
        ("Lyra is at 3 out of 9 hit points", "3/9"),
        ("Lyra ha PF 5", "5/7"),
        ("Lyra prende 4 danni, PF 3/7", "3/7"),
    ],
)
def test_points_that_are_stated_are_no_damage(gm, lyra, text, shown):
    assert shown in gm(text).text
    gm("/annulla")
    assert "7/7" in lyra("/scheda").text


def test_the_maximum_is_set_in_plain_words(lyra):
    assert "Punti ferita 16" in lyra("metti i miei punti ferita massimi a 16").text


def test_a_value_above_the_maximum_offers_to_raise_it(lyra):
    said = lyra("imposta PF a 16")
    assert "supera il massimo" in said.text
    assert "16/16" in lyra.press(said, "Alza il massimo a 16").text


@pytest.mark.parametrize("text", ["fanno tutti un riposo lungo", "riposate tutti 8 ore", "siete tutti guariti"])
def test_a_long_rest_heals_a_d20_character(gm, lyra, text):
    lyra("/pd -4")
    assert gm(text).facts["hp_change"] == 4
