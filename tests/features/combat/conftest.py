import pytest

SHEETS = (
    ("ada", "/scheda Mirtilla: FO 12, DE 14, IN 11, SA 12, Spada 14 1d+3 taglio, Pronto Soccorso 12, Scudo 12; RD 2"),
    (
        "bea",
        "/scheda Elowen: FO 10, DE 13, IN 13, SA 11; Fucile 15 2d penetrante, precisione 4, gittata 100/500, "
        "cadenza 10, rinculo 2, ingombro -5; incantesimi: Luce 15 (costo 3)",
    ),
    ("gm", "/png Orco: FO 13, DE 11, IN 8, SA 12, Ascia 13 2d taglio; RD 2"),
    ("gm", "/png Troll: FO 24, DE 8, IN 6, SA 11, Clava 11 3d da impatto; RD 5; MD +1"),
)


class Cast:
    """The order is Mirtilla, Elowen, Orco, Troll."""

    def __init__(self, table):
        self.table = table
        self.gm, self.ada, self.bea = (table.player(name, lang="it") for name in ("Gina", "Ada", "Bea"))
        self.gm("/gm io")
        for who, text in SHEETS:
            getattr(self, who)(text)
        self.gm("/iniziativa")

    def pass_turns(self, count=1):
        return [self.gm("/prossimo") for _ in range(count)][-1]

    def sheet(self, name):
        return self.gm.in_private(f"/scheda {name}").facts


@pytest.fixture
def cast(table):
    return Cast(table)
