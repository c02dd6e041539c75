"""The words of table phrases do no harm where they mean something else, or nothing."""

from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.cases import Case, incoming, load, new_assistant, reach
from tests.support.table import Table

ROOT = Path(__file__).parents[2]
SINGLE_MESSAGES = sorted(ROOT.glob("corpus/training/[0-3]?-*.jsonl"))
NOT_THE_TABLES = {
    *("success_roll", "dice", "d20_check", "quick_contest", "regular_contest", "attempts", "odds", "multiply"),
    *("run", "swim", "climb", "fall", "hike", "jump", "lift", "throw", "encumbrance", "strength_damage", "range"),
    *("party_roll", "roll_called", "rule", "courtesy", "clarify", "refused", "unknown", "none"),
}


def is_table_phrase(said):
    return said.intent not in NOT_THE_TABLES or "command" in said.facts or "cause" in said.facts


@pytest.mark.parametrize("path", SINGLE_MESSAGES[::4], ids=lambda path: path.stem)
def test_no_labelled_roll_question_or_chatter_is_a_table_phrase(path):
    table = Table()
    gm = table.player("Marco")
    for text in (
        "/gm io",
        "/png Orco: FO 14",
        "/png Sir Bruno: FO 13",
        "/png Il Grigio: FO 9",
        "/scheda Mirtilla: FO 11",
    ):
        gm(text)
    taken = []
    for case in load(path):
        table.wait(hours=1)  # No roll stays in view, and no question open.
        if not case.text.startswith(("/", "!")) and is_table_phrase(gm(case.text, addressed=case.addressed)):
            taken.append(case.text)
    assert taken == []


PIECES = [*"/!:,.+-()?\n", "2", "1,5", "2d+1", "Orco", "buio", "FO", "kg", "minuti", "/scheda", "/salva", "/turni"]
AT_THE_BUSY_TABLE = [
    case for path in sorted(ROOT.glob("corpus/held/*.jsonl")) for case in load(path) if case.table == "busy"
]
WORDS = sorted({word for case in AT_THE_BUSY_TABLE for word in case.text.split()})


def test_any_run_of_table_words_gets_an_answer_or_silence():
    assistant, chats = new_assistant(), count()

    @settings(derandomize=True, max_examples=300, deadline=None)
    @given(st.lists(st.sampled_from(PIECES) | st.sampled_from(WORDS), max_size=7), st.booleans())
    def check(words, addressed):
        case = Case(
            " ".join(words), (), user="gm", addressed=addressed, at=AT_THE_BUSY_TABLE[0].at, chat=str(next(chats))
        )
        assert assistant.handle(incoming(case, reach(assistant, case))).intent != "error"

    check()


def test_a_question_about_ones_character_copies_no_sheet(gm):
    gm("/scheda Mirtilla: FO 11")
    assert gm("come converto il mio tiefling in punti personaggio?").intent == "unknown"


def test_a_last_sentence_of_one_comma_is_no_error(ada):
    assert ada.aside("aiuto! ,").intent == "none"
