import pytest

from tests.support.table import Table

MIRTILLA = "scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Scassinare 14, Furtività 12"


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path)
    yield table
    table.assistant.close()


@pytest.fixture
def ada(table):
    """Plays Mirtilla: 11 HP, 10 FP, Basic Lift 12 kg, Move 5, Dodge 8."""
    ada = table.player("Ada", lang="it")
    assert ada(MIRTILLA).facts["event"] == "created"
    return ada


@pytest.fixture
def bruno(table):
    return table.player("Bruno", lang="it")


@pytest.fixture
def gm(table):
    gm = table.player("Gina", lang="it")
    assert gm("sono il GM").facts["gm"] == "Gina"
    return gm


@pytest.fixture
def bea(table):
    bea = table.player("Bea")
    bea("scheda Grog: FO 14, DE 10, IN 9, SA 12, Spada 13")
    return bea


@pytest.fixture
def network(table):
    """The same table as a chat network drives it: replies are queued, and floods are held back."""
    table.queued = True
    return table
