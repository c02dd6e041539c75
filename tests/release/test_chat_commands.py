"""Every chat command of the first release, under each of its English and Italian names, still does its job."""

import pytest

from assistant import File
from tests.release.frozen import read
from tests.support.table import Table

# Names: arguments, and the intent of the answer. A near miss of a name gets `clarify`, so none expects that.
COMMANDS = {
    "start": ("", "help"),
    "help commands aiuto comandi guida": ("", "help"),
    "roll r tira tiro lancia": ("2d6", "dice"),
    "odds chance probabilita": ("12 -3", "odds"),
    "contest confronto": ("12 vs 14", "quick_contest"),
    "challenge sfida sfido": ("Grog HT 12", "roll_called"),
    "call ask chiedi": ("Grog Per -2", "roll_called"),
    "party everyone tutti": ("Per", "party_roll"),
    "accept accetto accetta": ("", "success_roll"),
    "decline rifiuto rifiuta": ("", "notice"),
    "secret segreto": ("2d6", "dice"),
    "secrets segreti": ("", "history"),
    "reveal rivela": ("", "reveal"),
    "rule rules regola regole": ("", "rules"),
    "addrule nuovaregola": ("Luck: one reroll", "card"),
    "removerule togliregola": ("Duelli", "card"),
    "language lang lingua": ("", "language"),
    "options option settings opzioni opzione impostazioni": ("", "options"),
    "gm dm master regista": ("", "gm"),
    "table tables tavolo tavoli": ("", "table"),
    "history log storico cronologia": ("1", "history"),
    "why explain perche spiega": ("1", "why"),
    "again reroll ancora ritira": ("", "success_roll"),
    "correct fix correggi": ("-2", "correction"),
    "stats statistics statistiche": ("", "stats"),
    "export esporta": ("", "export"),
    "forgetme dimenticami": ("", "forget_me"),
    "link collega": ("", "code"),
    "unlink scollega": ("", "unlink"),
    "join unisci": ("", "code"),
    "sheet character scheda pg": ("", "sheet"),
    "sheets characters schede personaggi": ("", "sheets"),
    "npc png": ("Orc: ST 14", "sheet"),
    "import importa": ("", "sheet"),
    "set imposta modifica": ("ST 15", "sheet"),
    "rename rinomina": ("Mirta", "sheet"),
    "switch use usa": ("Mirtilla", "sheet"),
    "delete elimina cancella": ("Mirtilla", "sheet"),
    "remove togli rimuovi": ("Stealth", "sheet"),
    "remember ricorda": ("", "sheet"),
    "fp fatigue pf": ("-2", "pools"),
    "hp pd ferite": ("-2", "pools"),
    "rest riposo riposa": ("20 min", "pools"),
    "carry load carico porto": ("30 kg", "load"),
    "undo annulla": ("", "undo"),
    "save salva": ("stab: 1d+1", "saved_rolls"),
    "saved macros salvati": ("", "saved_rolls"),
    "forget dimentica": ("slash", "saved_rolls"),
    "condition condizione": ("dark -5", "conditions"),
    "conditions condizioni": ("", "conditions"),
    "scene scena": ("off", "conditions"),
    "turns turn turni turno": ("", "turn_order"),
    "initiative init iniziativa": ("Orc +2", "turn_order"),
    "next prossimo": ("", "turn_order"),
}
# What Ada says first, so that a command has something to act on.
BEFORE = {
    "reveal": ["/secret 1d6"],
    "removerule": ["/addrule Duelli: the challenger rolls first"],
    **{command: ["/roll Stealth"] for command in ("why", "again", "correct")},
    "remember": ["/roll Surgery", "12"],
    "rest": ["/fp -3"],
    "forget": ["/save slash: 2d+1"],
    **{command: ["/turns Mirtilla, Grog"] for command in ("turns", "next")},
}


@pytest.mark.parametrize("names", COMMANDS)
def test_a_command_is_recognised(names):
    command, (arguments, intent) = names.split()[0], COMMANDS[names]
    for name in names.split():
        table = Table()
        ada, bea = table.player("Ada", admin=True), table.player("Bea", admin=True)
        bea("/sheet Grog: ST 14, DX 10, IQ 9, HT 12")
        for text in ("/gm me", "/sheet Mirtilla: ST 11, DX 13, IQ 12, HT 10, Stealth 12", *BEFORE.get(command, ())):
            ada(text)
        if command in ("accept", "decline"):
            bea("/call Mirtilla Stealth")
        if command == "unlink":
            table.player("Bea", chat="other", admin=True)("/link " + ada("/link").facts["code"])
        file = File("sheets.json", read("sheets_1.json").encode()) if command == "import" else None
        said = (ada.in_private if command == "table" else ada)(f"/{name} {arguments}", file=file)
        assert said.intent == intent, f"/{name}: {said}"
