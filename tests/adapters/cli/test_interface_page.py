"""docs/interface.md names all that the code offers, and nothing else."""

import re
from pathlib import Path

import assistant
from adapters.cli.pipe import Line
from adapters.runtime.settings import VARIABLES
from assistant import Assistant, Incoming
from assistant.features.handbook.library import outline
from assistant.model.result import Result

PAGE = (Path(__file__).parents[3] / "docs" / "interface.md").read_text(encoding="utf-8")
# These add a line to another result, or stand in for it in another chat, and never name an answer.
SIDE_LINES = {
    "condition_hint",
    "damage_offer",
    "remember_offer",
    "origin",
    "recorded",
    "secret",
    "talk",
    "undoable",
}
EVENING = {
    "tiro Scassinare 9 al buio -5": "success_roll",
    "3#2d6": "dice",
    "d20+5 vs 15": "d20_check",
    "confronto rapido DE 12 contro DE 14": "quick_contest",
    "braccio di ferro FO 13 contro FO 11": "regular_contest",
    "ritento Scassinare 9 fino a 5 volte": "attempts",
    "che probabilità ho con 12 a -3?": "odds",
    "scatto per 45 secondi, Movimento 7, SA 11": "run",
    "nuoto per 20 minuti, Nuotare 10, SA 11": "swim",
    "scalo un muro di pietra di 10 m con Arrampicarsi 12": "climb",
    "quanti km in palude con Movimento 5?": "hike",
    "ce la faccio a saltare 3 m con Movimento 6?": "jump",
    "in due, FO 12 e 14, solleviamo 200 kg?": "lift",
    "quanto lontano scaglio 5 kg con FO 10?": "throw",
    "x2 e x3 quanto fa?": "multiply",
    "come funzionano i critici?": "rule",
    "scheda Mirtilla: FO 11, DE 13, IN 12, SA 10": "sheet",
    "perdo 2 PF": "pools",
    "porto 30 kg": "load",
    "/annulla": "undo",
    "salva fendente: 2d+1": "saved_rolls",
    "sono il GM": "gm",
    "condizione buio -5": "conditions",
    "tutti tirano Percezione -2": "party_roll",
    "/storico": "history",
    "/statistiche": "stats",
    "/opzioni": "options",
    "/collega": "code",
    "tiro Scassinare 2": "refused",
}


def rows(heading):
    """The rows of the table whose first column has this heading."""
    table = re.search(rf"^\| {heading} \|.*?\n\n", PAGE, re.MULTILINE | re.DOTALL)[0]
    return [row.split("|")[1:] for row in table.strip().splitlines()[2:]]


def names(text):
    return set(re.findall(r"`(\w+)", text))


def listed(heading):
    return {name for row in rows(heading) for name in names(row[0])}


def kinds(base):
    return [kind for child in base.__subclasses__() for kind in (child, *kinds(child))]


def test_settings_and_pipe_fields():
    assert listed("Variable") == VARIABLES - {"REGISTA_CONFIG"}
    assert listed("In") == set(Line.__struct_fields__)


def test_python_names():
    assert listed("Name") == set(assistant.__all__)
    assert listed("Method of `Assistant`") == {name for name in vars(Assistant) if not name.startswith("_")}


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert "Failure by 8" in capsys.readouterr().out


def test_intent_names():
    intents = {kind.intent for kind in kinds(Result) if isinstance(getattr(kind, "intent", None), str)}
    assert listed("Intent") == intents - SIDE_LINES


def test_topics():
    paragraph = re.search(r"A rule's `topic` is one of(.*?)\n\n", PAGE, re.DOTALL)[1]
    assert names(paragraph) == {*outline().topics, "table"}


def test_the_facts_of_an_evening_are_all_documented():
    documented = {intent: names(row[2]) for row in rows("Intent") for intent in names(row[0])}
    table = Assistant()
    for text, intent in EVENING.items():
        answer = table.handle(Incoming(text, name="Ada", admin=True, direct=True))
        assert answer.intent == intent, text
        assert answer.facts.keys() <= documented[intent], text
