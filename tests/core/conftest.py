import pytest

from tests.support.table import Table


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path)
    yield table
    table.assistant.close()


@pytest.fixture
def network(table):
    """The same table as a chat network drives it: replies are queued, and floods are held back."""
    table.queued = True
    return table


@pytest.fixture
def gm(table):
    gm = table.player("Gino")
    assert gm("sono il GM").facts == {"gm": "Gino"}
    return gm


@pytest.fixture
def ada(table):
    ada = table.player("Ada")
    ada("scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Scassinare 14, Furtività 12")
    return ada


@pytest.fixture
def bea(table):
    bea = table.player("Bea")
    bea("scheda Grog: FO 14, DE 10, IN 9, SA 12, Spada 13")
    return bea
