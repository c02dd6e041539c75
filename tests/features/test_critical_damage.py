"""A d20 table doubles the dice of a critical hit when it says so."""

import pytest


@pytest.mark.parametrize(
    ("words", "dice"),
    [("danni, è critico", "2d6+3"), ("danni 4d6+3 tra critico e furtivo", "4d6+3")],
)
def test_they_are_doubled_once(gm, bruno, words, dice):
    bruno("/scheda Fosco: Furtività +7, Spada corta +5 1d6+3, PF 21, CA 14")
    gm("/png Ogre: Clava +6 2d8+4, PF 40, CA 11")
    bruno("attacco l'ogre", dice=[20])
    assert f"Spada corta {dice}\n" in bruno(words).text


def test_a_natural_20_offers_the_doubled_dice(gm, bruno):
    bruno("/scheda Fosco: Furtività +7, Spada corta +5 1d6+3, PF 21, CA 14")
    gm("/png Ogre: Clava +6 2d8+4, PF 40, CA 11")
    assert "Spada corta 2d6+3\n" in bruno.press(bruno("attacco l'ogre", dice=[20]), "doppi").text
