"""Whatever people say in whatever order, nothing raises and no secret reaches anyone but its keeper."""

import random
import re

import pytest

from tests.support.looking import all_that_is_read
from tests.support.table import Table

PHRASES = """sono il GM; non sono più il GM; /gm Ada; /gm Bea; scheda {name}ina: FO 12, DE 11, IN 10, SA 9;
tiro FO; tiro Ukulele; 12; SA 11; tiro; accetto; rifiuto; /ancora; /perche; /perche 1;
ah no, era a -2; /storico; /segreti; /esporta; /annulla; /statistiche; /tavolo; /tavolo 1; /tavolo 2;
/collega; /collega {link}; /collega {link}; /scollega; /opzioni inoltro on; /dimenticami;
/dimenticami conferma; tutti tirano DE; Adaina, tira DE; sfido Bea a braccio di ferro; che si mangia;
tiro segreto Ukulele; scatto per 30 secondi; tiro segreto 1d1000000; tiro segreto 1d1000000;
/lingua en; /lingua auto"""
SECRET_FACE = 987_654


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("revealing", [False, True])
def test_a_long_confused_evening(seed, revealing):
    pick = random.Random(seed).choice
    phrases = re.split(r";\s", PHRASES) + ["/unisci", "/unisci {join}", "/rivela"] * revealing
    table = Table()
    table.queued = True
    players = [table.player(name) for name in ("Ada", "Bea", "Cid")]
    codes, sent = {"link": "ABCDEFGH23", "join": "ABCDEFGH23"}, []
    for _ in range(400):
        player, phrase, chat = pick(players), pick(phrases), pick(["one", "one", "two", "three", None])
        text = phrase.format(name=player.fields["name"], **codes)
        seen = [reply.id for reply in sent[-8:] if reply.to.id == (chat or player.fields["user"])]
        fields = {"reply_to": pick([None, None, *seen]), "dice": [SECRET_FACE] if "1d1000000" in text else [3] * 30}
        if chat:
            said = player(text, chat=chat, admin=pick([True, False]), addressed=pick([True, False]), **fields)
        else:
            said = player.in_private(text, **fields)
        if said.intent == "code":
            codes["link" if phrase == "/collega" else "join"] = said.facts["code"]
        sent += table.deliver()
        table.wait(seconds=pick([5, 5, 60]))
    assert table.assistant._store.db.execute("PRAGMA foreign_key_check").fetchall() == []
    if not revealing:
        in_groups = all_that_is_read([reply for reply in sent if reply.to.id in ("one", "two", "three")])
        assert not re.search(r"987\D?65\d", in_groups)
