"""Whatever is changed, and in whatever order, undoing it all leaves the table as it was."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import MIRTILLA
from tests.support.table import Table

CHANGES = st.sampled_from(
    [
        *(
            "scheda Ortica: DE 10, SA 9",
            "scheda: FO 0, SA 1",
            "scheda Thorin: Riflessi +3, PF 9",
            "png Orco: DE 14, SA 12",
        ),
        *("rinomina Mirtilla in Ortica", "elimina la scheda di Mirtilla", "elimina la scheda di Orco", "/usa Mirtilla"),
        *("perdo 7 PF", "perdo 25 PD", "recupero 3 PD", "riposo 30 minuti", "porto 200 kg", "poso 150 kg", "/togli SA"),
        *("condizione buio -5", "attiva condizione buio", "disattiva condizioni", "elimina condizione buio"),
        *("ordine di turno", "prossimo", "aggiungi Lupo 7 ai turni", "togli Mirtilla dai turni", "fine combattimento"),
        *("/inventario +3 torce da 1 kg", "/inventario metti 1 torcia nella cassa comune", "/punti 3", "/punti -1"),
        *("/nota uno", "/nota modifica 1: due", "/nota elimina 1", "/lista meteo: a; b", "/lista elimina meteo"),
        *("salva colpo: 2d", "/dimentica colpo", "scatto per 60 secondi", "tiro Schivata", "cado da 10 m"),
    ]
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(CHANGES, max_size=15))
def test_every_change_can_be_undone(phrases):
    table = Table()
    gina, db = table.player("Gina", admin=True), table.assistant._store.db
    gina(MIRTILLA)

    def state():
        readings = ("/scheda", "/schede", "/condizioni", "/turni", "/salvati", "/inv", "/inv gruppo", "/punti")
        return [gina(reading).facts for reading in (*readings, "/note", "/liste")]

    before = state()
    for phrase in phrases:
        gina(phrase, dice=[6, 5, 4] * 4)
    while (undone := gina("/annulla")).intent == "undo":
        # An undone creation is a deletion, which the next undo would bring back.
        if undone.facts["undone"] == "created" and undone.facts["name"] != "Mirtilla":
            db.execute("DELETE FROM changes WHERE step = (SELECT max(step) FROM changes)")
    assert state() == before
