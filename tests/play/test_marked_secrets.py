"""Over random evenings, nothing that the GM marked as secret reaches a player. A new feature adds its phrases here."""

import random
import re

import pytest

from assistant import File
from tests.support.looking import all_that_is_read
from tests.support.table import Table

# A hidden NPC's name and skill, the level and HP of one in play, a secret roll's label, and any code.
MARKS = re.compile(r"(?i)vexmor|zorblat|8\D?191|7\D?3[0-4]\d|quisquilia")
SETTING = (
    ("gm", "/gm io"),
    ("ada", "/scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Spada 13 1d taglio"),
    ("bea", "/scheda Grog: FO 14, DE 10, IN 9, SA 12"),
)
GM_IN_PRIVATE = """/png Vexmor: FO 17, DE 14, IN 12, SA 13, Zorblat 15 2d taglio; /png Orco: FO 12, DE 10, IN 8, SA 11,
PD 7349, Ukulele 8191; /pd Vexmor -3; /pd Orco -1; tiro Zorblat per Vexmor; tiro Ukulele per Orco; /scheda Vexmor;
/schede; /iniziativa; /turni Vexmor; aggiungi Vexmor ai turni; /prossimo; /annulla; /annulla Vexmor; /ancora; era -2;
elimina la scheda di Vexmor; Vexmor sfida Mirtilla a braccio di ferro; confronto rapido FO di Vexmor contro FO di Grog;
/esporta; /importa; 1d100 quisquilia; /chiedi Vexmor FO; /tutti DE; tutti perdono 1 PD; /imposta Vexmor: FO 18;
Vexmor e Mirtilla perdono 2 PD; Vexmor e Grog tirano DE; /collega; /unisci; /carico Vexmor 20 kg; /perche;
/copia 2 sgherri come Vexmor; /armi Vexmor; /abilita Orco; /congeda Vexmor; /combattimento;
/attacca Vexmor Mirtilla; /stato Vexmor stordito; /manovra Vexmor valuto Grog"""
GM_IN_GROUP = """/iniziativa; /prossimo; /turni; /schede; /annulla; /scheda Orco; /pd Orco -1; Orco tira FO; /segreti;
/esporta; /segreto Ukulele per Orco; /ancora; /perche; era -2; /storico; /statistiche; /collega; /unisci; /tutti FO;
quanto ha di Ukulele Orco?; come sta Orco?; /turni fine; /importa; /abilita Orco; /copia 2 bruti come Orco;
/combattimento; /attacca Orco Mirtilla con Ukulele; /schiva Orco; /incassa; /danni; /resisti; /stato Orco prono"""
PLAYERS = """/scheda Orco; /scheda Vexmo; /scheda Vexmar; /schede; /turni; /iniziativa; /prossimo; /annulla; /storico;
/annulla Orco; /segreti; /rivela; /rivela 1; /perche; /perche 1; /ancora; anch'io; era -2; /statistiche; /esporta; tiro;
/statistiche Orco; /storico Orco; tiro Ukulele per Orco; /probabilita Ukulele di Orco; come sta Orco?; /pd Orco -1;
sfido Orco a braccio di ferro; tiro Zorbla; tiro danni; /segreto Percezione; /tavolo; /tavolo 1; /tavolo 2; /scollega;
/collega; /unisci; /unisci conferma; /gm; /condizioni; /regole; /aiuto; blablabla; perdo 1 PD; accetto; 12; /opzioni;
/abilita Orco; /armi Orco; /copia Orco; /affida Orco a Bea; /combattimento; /attacca Orco; /attacca Vexmo; /danni;
/schiva; /resisti Orco; /stato Orco morto; attacco l'orco; finta sull'orco; curo Orco di 2 PD"""


def phrases(text):
    return re.split(r";\s", text.replace(",\n", ", "))


@pytest.mark.parametrize("seed", range(12))
def test_no_mark_reaches_a_player(seed):
    pick, table = random.Random(seed).choice, Table(queued=True)
    people = {name: table.player(name.capitalize(), lang="it") for name in ("gm", "ada", "bea")}
    for who, text in SETTING:
        people[who](text)
    gm, players = people["gm"], [people["ada"], people["bea"]]
    for text in phrases(GM_IN_PRIVATE)[:2]:
        gm.in_private(text)
    # The second group is the players' own, and their admins' rights there must give them nothing.
    pick(players)(f"/collega {gm('/collega').facts['code']}", chat="den", admin=True)
    sent, codes, export = [], [], File("none.json", b"")
    for _ in range(300):
        sent += table.deliver()
        table.wait(seconds=pick([3, 3, 200]))
        player, chat = pick([gm, gm, *players]), pick(["group", "group", "den", None, None])
        chat = chat and ("group" if player is gm else chat)
        seen = [reply for reply in sent[-12:] if reply.to.id == (chat or player.fields["user"])]
        answered = pick([None, None, *seen])
        own = PLAYERS if player is not gm else GM_IN_GROUP if chat else GM_IN_PRIVATE
        # A player can press any button that they see, or forge one. The GM's would reveal rolls on purpose.
        buttons = [button.text for button in answered.buttons] if answered and player is not gm else []
        text = pick([pick(phrases(own)), *buttons])
        fields = {
            "reply_to": answered and answered.id,
            "file": export if text == "/importa" and not chat else None,
            "dice": [3] * 40,
        }
        said = player(text, chat=chat, admin=chat == "den", **fields) if chat else player.in_private(text, **fields)
        if player is gm:
            codes += [said.facts["code"]] if said.intent == "code" else []
            export = next((file for reply in said.replies for file in reply.files if "png" in file.name), export)
        for_players = all_that_is_read([reply for reply in said.replies if reply.to.id != "gm"])
        assert not MARKS.search(for_players), (text, chat, for_players)
        assert not any(code in for_players for code in codes)
    assert MARKS.search(all_that_is_read([reply for reply in sent if reply.to.id == "gm"]))
