"""Every phrase that the manual or the assistant offers as an example works, and so does every button."""

import json
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from assistant import Assistant, File, catalog
from assistant.features.handbook.replies import CLOSEST_EXAMPLES
from tests.support.table import Table

ROOT = Path(__file__).parent.parent
EXAMPLES = [command.example for command in catalog.READER.commands.values()]
MISUNDERSTOOD = {"unknown", "none", "clarify"}
CODE = re.compile(r"`([^`]+)`")
FENCE = re.compile(r"^ *```chat\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
ATTRIBUTES = "ST 11, DX 13, IQ 12, HT 10, Lockpicking 14, Stealth 12, Broadsword 13 1d+2 cut"
GCS = {"version": 5, "profile": {"name": "Tilde"}, "attributes": [{"attr_id": "st", "calc": {"value": 10}}]}
# Some examples are answers. What must be said first, and by whom, for each kind of answer to make sense:
OPENINGS = (
    [],
    [("gm", "roll Heraldry")],
    [("gm", "roll Heraldry"), ("gm", "12")],
    [("bea", "I challenge Ada to a quick contest of ST 12")],
)
# File endings, phrases with a gap to fill, and a command for Telegram's BotFather.
NOT_EXAMPLES = re.compile(r"^\.|\{|\b(NAME|NOME)\b|^/setprivacy")


def conversations(page):
    """Each is a list of (phrase, whether the page shows that the assistant asks back)."""
    for fence in FENCE.findall(page):
        turns = [turn.partition("\n") for turn in re.split(r"^ *> ", fence, flags=re.MULTILINE)[1:]]
        yield [(phrase.strip(), "?" in reply) for phrase, _, reply in turns]
    columns = []
    for line in page.splitlines():
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)] if line.startswith("|") else []
        if not cells or not columns:
            columns = [at for at, cell in enumerate(cells) if cell in ("Example", "Esempio")]
        else:
            yield from ([(phrase, False)] for at in columns for phrase in CODE.findall(cells[at]))


def offered_phrases():
    for path in sorted(ROOT.glob("locales/*/LC_MESSAGES/*.po")):
        with path.open("rb") as file:
            sentences = [str(text) for message in read_po(file) if message.id for text in (message.id, message.string)]
        yield from (code for text in sentences for code in CODE.findall(text) if not NOT_EXAMPLES.search(code))
    for lang in Assistant().languages():
        yield from map(catalog.writer(lang).term, (*EXAMPLES, *CLOSEST_EXAMPLES.values()))


def evening():
    """A table in the middle of a game, which has everything that the examples name."""
    table = Table()
    people = {"gm": table.player("Ada", admin=True), "bea": table.player("Bea")}
    people["bea"](f"sheet Mirtilla: {ATTRIBUTES}")
    for text in (
        "I am the GM",
        f"sheet Nives: {ATTRIBUTES}",
        *(f"npc {name}: {ATTRIBUTES}" for name in ("Orco", "Orc")),
        *(f"condition {name} -5" for name in ("buio", "dark")),
        *(f"save {name}: 2d+1" for name in ("fendente", "slash")),
        "turn order",
        "roll Stealth",
    ):
        assert people["gm"](text).intent not in MISUNDERSTOOD | {"refused"}, text
    return people


def play(conversation, opening):
    """The GM, or None if a turn was misunderstood, and what was answered up to there."""
    people = evening()
    for who, text in opening:
        people[who](text)
    answers = []
    for phrase, asks_back in conversation:
        answers.append(people["gm"](phrase, file=File("tilde.gcs", json.dumps(GCS).encode())))
        if answers[-1].intent in MISUNDERSTOOD - ({"clarify"} if asks_back else set()):
            return None, answers
    return people["gm"], answers


def check(conversation):
    for opening in OPENINGS:
        gm, answers = play(conversation, opening)
        if gm:
            break
    assert gm, play(conversation, [])[1][-1]
    for button in (button for reply in answers[-1].replies[:1] for button in reply.buttons):
        pressed = gm(button.text, reply_to=answers[-1])
        if pressed.intent in MISUNDERSTOOD:  # An earlier button may have settled the question.
            gm, answers = play(conversation, opening)
            pressed = gm(button.text, reply_to=answers[-1])
        assert pressed.intent not in MISUNDERSTOOD, (button, pressed)


# The README and the guides have a stricter test of their own.
PAGES = [path for path in sorted(ROOT.glob("docs/*.md")) if not path.name.startswith("guid")]


@pytest.mark.parametrize(
    "conversation",
    [
        pytest.param(conversation, id=f"{path.name}: {conversation[0][0]}")
        for path in PAGES
        for conversation in conversations(path.read_text(encoding="utf-8"))
    ],
)
def test_examples_in_the_manual(conversation):
    check(conversation)


@pytest.mark.parametrize("phrase", sorted(set(offered_phrases())))
def test_examples_in_replies(phrase):
    check([(phrase, False)])


@pytest.mark.parametrize(("lang", "guide"), [("it", "guida.md"), ("en", "guide.md")])
def test_the_guide_shows_every_command(lang, guide):
    shown = set(re.findall(r"`/(\w+)", (ROOT / "docs" / guide).read_text(encoding="utf-8")))
    assert {catalog.writer(lang).term(example).split()[0][1:] for example in EXAMPLES} - shown == set()
