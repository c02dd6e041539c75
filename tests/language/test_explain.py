"""How a message was read, at a table in play."""

import json
from io import BytesIO

from adapters.cli.pipe import run_pipe
from assistant import Assistant, Incoming


def test_explaining_uses_the_table_and_changes_nothing(table, ada):
    message = Incoming("perdo 2 PD", network="test", chat="group", user="ada", addressed=False)
    lines = table.assistant.explain(message)
    assert any("change.pool.lose (self)" in line for line in lines)
    assert "'change': -2" in lines[-1]
    assert ada("/scheda").facts["hp"] == 11


def test_the_pipe_explains_the_lines_that_ask_for_it():
    lines = [{"text": "/scheda Ilde: DE 12, Barche 13"}, {"text": "barche -2", "addressed": False, "explain": True}]
    printed = BytesIO()
    run_pipe(Assistant(), BytesIO("".join(f"{json.dumps(line)}\n" for line in lines).encode()), printed)
    sheet, roll = map(json.loads, printed.getvalue().splitlines())
    assert "explain" not in sheet
    assert roll["facts"]["effective"] == 11
    assert "parse: [SKILL barche] [MODIFIER -2]" in roll["explain"]
