import pytest


@pytest.fixture
def armed(table):
    gm, dave = table.player("Gina"), table.player("Dave")
    gm("I am the GM")
    gm("npc Ghoul: ST 10, DX 10, IQ 8, HT 10")

    def with_sheet(entries):
        dave(f"sheet Jack: ST 12, DX 12, IQ 10, HT 10, {entries}")
        return dave

    return with_sheet


@pytest.mark.parametrize(
    ("entries", "level"),
    [
        ("Guns (Pistol) 14, Guns (Shotgun) 13, Colt M1911 2d pi+", 14),
        ("Guns (Pistol) 14, Guns (Shotgun) 13, pump shotgun 4d pi", 13),
        ("Bow 15, Knife 11, yew longbow 1d+2 imp", 15),
        ("Brawling 12, Broadsword 14, claws 1d+1 cut", 12),
        ("Brawling 12, Broadsword 14, Excalibur 2d cut", 14),
    ],
)
def test_a_weapon_with_no_level_takes_the_skill_that_fits(armed, entries, level):
    assert armed(entries)("/attack Ghoul").facts["effective"] == level


@pytest.mark.parametrize("entries", ["Guns (Shotgun) 13, Revolver 2d pi", "Spear 12, Broadsword 14, Excalibur 2d cut"])
def test_a_level_that_had_to_be_asked_for_is_kept(armed, entries):
    dave = armed(entries)
    assert dave("/attack Ghoul").intent == "clarify"
    dave("11")
    assert dave("/attack Ghoul").facts["effective"] == 11
