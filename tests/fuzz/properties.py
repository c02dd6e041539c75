"""What must hold for any input. The tests try each on a few seeded cases, and `make fuzz` for ten minutes."""

import json
from io import BytesIO

from hypothesis import strategies as st

from adapters.cli.pipe import run_pipe
from assistant import Assistant, File
from assistant.language.scanner import scan
from assistant.limits import REPLY_UTF16_UNITS
from assistant.replies.fitting import units
from tests.fuzz import strategies
from tests.support.table import Table

APOLOGY = "error"
CAMPAIGN = (
    *(
        "/gm io",
        "/png Orco: FO 14, DE 11, SA 12, Ascia 12 2d taglio",
        "/inventario gruppo +5 torce",
        "/punti 5 a tutti",
    ),
    *("/nota il duca si chiama Aldo", "/lista incontri: 1-3 lupi; 4-6 banditi", "/iniziativa"),
)
AFTER_AN_IMPORT = ("/scheda", "tiro FO", "tiro Schivata", "tiro i danni", "quanto sollevo?", "scatto per 30 secondi")


def tagger(text):
    """Tokens lie in order within the text, and no text raises."""
    edges = [edge for token in scan(text) for edge in (token.start, token.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
    _is_sound(Table().player("Ada")(text))


def grammar(texts):
    """At a table in play, any run of messages gets replies that fit, or silence, and never the apology."""
    table = Table()
    gm, player = table.player("Gio", admin=True), table.player("Ada")
    player("scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Spada 14 2d+1")
    player("salva fendente: 2d+1")
    for text in ("sono il GM", "png Orco: FO 14", "condizione buio -5"):
        gm(text)
    for text in texts:
        for said in (player.aside(text), player(text), gm(text), table.player("Ugo", chat="elsewhere")(text)):
            _is_sound(said)
            assert said.replies or not said.incoming.addressed or said.intent == "none"


def campaign(texts):
    """The same in a fight at a table with a campaign's papers, and no count ever falls below zero."""
    table = Table()
    gm, player = table.player("Gio"), table.player("Ada")
    player("/scheda Mirtilla: FO 11, DE 13, IN 12, SA 10, Spada 14 2d+1 taglio")
    player("/inventario +20 frecce, 9 arrows, 3 pozioni di cura, 30 monete d'oro")
    table.player("Bea")("/scheda Grog: FO 14, DE 10, IN 9, SA 12")
    for text in CAMPAIGN:
        gm(text)
    for text in texts:
        for said in (player.aside(text), player(text), gm(text), gm.in_private(text)):
            _is_sound(said)
    for look in ("/inventario", "/inventario gruppo"):
        assert all(count > 0 for count in player(look).facts.get("items", {}).values())
    _is_sound(player("/riassunto"))


def pipe(lines):
    """One line of JSON out for each line in."""
    lines = [line.replace(b"\n", b" ") + b"\n" for line in lines]
    printed = BytesIO()
    run_pipe(Assistant(), BytesIO(b"".join(lines)), printed)
    answers = [json.loads(line) for line in printed.getvalue().split(b"\n")[:-1]]
    assert len(answers) == len(lines)
    assert not any(answer.get("intent") == APOLOGY or "Internal" in answer.get("error", "") for answer in answers)


def importer(data):
    """Any file gives a cause or a sheet, and any such sheet can be played."""
    player = Table().player("Ada")
    imported = player("/importa", file=File("sheet.gcs", data))
    assert imported.replies
    for said in (imported, *map(player, AFTER_AN_IMPORT)):
        _is_sound(said)


def block(text):
    """Any pasted text gives a cause or a sheet, and any such sheet can be played."""
    player = Table().player("Ada")
    for said in (player(f"/scheda\n{text}"), *map(player, AFTER_AN_IMPORT)):
        _is_sound(said)


def _is_sound(said):
    assert said.intent != APOLOGY, said.incoming.text
    assert all(0 < units(reply.spans) <= REPLY_UTF16_UNITS for reply in said.replies)


PROPERTIES = {
    "tagger": (tagger, strategies.any_text | strategies.phrases),
    "grammar": (grammar, st.lists(strategies.phrases, min_size=3, max_size=10)),
    "campaign": (campaign, st.lists(strategies.campaign_phrases, min_size=3, max_size=10)),
    "pipe": (pipe, st.lists(strategies.pipe_lines, min_size=1, max_size=10)),
    "block": (block, strategies.stat_blocks),
    "importer": (importer, strategies.sheet_files),
}
