import pytest


@pytest.mark.parametrize(
    "text",
    [
        "nemici: 2 lupi CA 13, PF 11, morso +4 2d4+2 e uno scheletro CA 13, PF 20, spada +4 1d6+2",
        "/png Scheletro: CA 13, PF 20, spada +4 1d6+2\ndue lupi: 11 PF, CA 13, morso +4 2d4+2",
    ],
)
def test_each_kind_gets_only_its_own_values(gm, text):
    gm(text)
    wolf, skeleton = (gm.in_private(f"/scheda {name}").facts for name in ("Lupo 2", "Scheletro"))
    assert (wolf["hp"], [each.lower() for each in wolf["weapons"]]) == (11, ["morso"])
    assert (skeleton["hp"], [each.lower() for each in skeleton["weapons"]]) == (20, ["spada"])
