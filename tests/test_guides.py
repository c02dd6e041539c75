"""The guides are true: each phrase works when sent as the guide says, and each printed reply is the real one."""

import json
import re
from pathlib import Path

import pytest

from assistant import File
from tests.support.table import Table

ROOT = Path(__file__).parent.parent
GUIDES = {"en": ROOT / "docs" / "guide.md", "it": ROOT / "docs" / "guida.md"}
MISUNDERSTOOD = {"unknown", "none", "clarify", "refused"}
SHEETS = {
    "en": "ST 11, DX 13, IQ 12, HT 10, Lockpicking 14, Stealth 12, Broadsword 13 1d+2 cut",
    "it": "FO 11, DE 13, IN 12, SA 10, Scassinare 14, Furtività 12, Spada 13 1d+2 taglio",
}
GCS = {"version": 5, "profile": {"name": "Tilde"}, "attributes": [{"attr_id": "st", "calc": {"value": 10}}]}
HIT = (3, 3, 3)
# What must have been said just before, by whom and with which dice, for the examples that answer something.
OPENINGS = (
    [],
    [("speaker", "/roll Mirtilla DX -2")],
    [("bea", "/roll DX")],
    [("speaker", "/roll Heraldry"), ("speaker", "12")],
    [("speaker", "/roll Ukulele"), ("speaker", "12")],
    [("gm", "/secret 3d6")],
    [("gm", "/switch Ines"), ("bea", "/challenge Ines ST 12")],
    [("gm", "/gm resign")],
    [("gm", "/attack {orc} vs Mirtilla", *HIT)],
    [("ada", "/attack {orc}", *HIT), ("gm", "/take")],
)
ORC = {"en": "Orc", "it": "Orco"}
FACES = re.compile(r"^(?:(\d) \+ (\d) \+ (\d) =|\[(\d)\])", re.MULTILINE)
SPEAKER = re.compile(r"(?:(Ada|Gina): )?(.*)")


def examples(lang):
    """Each with who says it, and whether to the assistant."""
    speaker = "ada"
    for line in GUIDES[lang].read_text(encoding="utf-8").splitlines():
        if line.startswith("##"):
            speaker = "gm" if re.search("GM|omman|omandi", line) else "ada"
        cells = line.split("|")
        for phrase in re.findall(r"`([^`]+)`", cells[2]) if len(cells) == 4 else ():
            yield pytest.param(lang, speaker, phrase, bool(re.search("mention the|menziona il", line)), id=phrase)


def table_in_play(lang):
    table = Table()
    people = {name.lower(): table.player(name, lang=lang) for name in ("Ada", "Bea")}
    people["gm"] = table.player("Gina", lang=lang, admin=True)
    dark, slash = {"en": ("dark", "slash"), "it": ("buio", "fendente")}[lang]
    for who, text in (
        ("gm", "/gm me"),
        ("ada", f"/sheet Nives: {SHEETS[lang]}"),
        ("ada", f"/sheet Mirtilla: {SHEETS[lang]}"),
        ("bea", f"/sheet Grog: {SHEETS[lang]}"),
        ("gm", f"/sheet Ines: {SHEETS[lang]}"),
        ("gm", f"/npc {ORC[lang]}: {SHEETS[lang]}"),
        ("gm", f"/condition {dark} -5"),
        *((who, f"/save {slash}: 2d+1") for who in ("ada", "gm")),
        ("gm", "/addrule Luck: one reroll"),
        ("gm", "/addrule Fortuna: si ritira"),
        ("gm", "/initiative"),
        ("bea", "/hp -2"),
        ("ada", "/hp -4"),
    ):
        assert people[who](text).intent not in MISUNDERSTOOD, text
    return people


@pytest.mark.parametrize(("lang", "speaker", "phrase", "addressed"), [*examples("en"), *examples("it")])
def test_a_phrase_works_as_the_guide_says_to_send_it(lang, speaker, phrase, addressed):
    answers = []
    for opening in OPENINGS:
        people = table_in_play(lang)
        people["speaker"] = people[speaker]
        for who, text, *faces in opening:
            people[who](text.format(orc=ORC[lang]), dice=faces or None)
        file = File("tilde.gcs", json.dumps(GCS).encode()) if "import" in phrase else None
        answers.append(people[speaker](phrase, addressed=addressed, file=file))
        # A command that cannot apply here, such as one that unlinks a lone chat, is still understood.
        is_understood = answers[-1].intent == "refused" and phrase.startswith("/")
        if is_understood or answers[-1].intent not in MISUNDERSTOOD:
            break
    else:
        pytest.fail(str(answers[0]))
    assert answers[-1].intent != "rule" or addressed or phrase.startswith("/")


def strangers():
    table = Table()
    return {name: table.player(name) for name in ("Ada", "Gina")}


def conversations(path):
    for fence in re.findall(r"^```chat\n(.*?)^```", path.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
        turns = [turn.partition("\n")[::2] for turn in re.split("^> ", fence, flags=re.MULTILINE)[1:]]
        yield pytest.param(turns, id=f"{path.name}: {turns[0][0]}")


@pytest.mark.parametrize(
    "turns", [each for path in (ROOT / "README.md", *GUIDES.values()) for each in conversations(path)]
)
def test_a_conversation_gets_the_replies_that_are_printed(turns):
    is_the_gms = re.search("secret|segreto", turns[0][0])
    people = {"Ada": table_in_play("en")["gm"]} if is_the_gms else strangers()
    for line, printed in turns:
        name, phrase = SPEAKER.fullmatch(line).groups("Ada")
        faces = FACES.search(printed)
        said = people[name].aside(phrase, dice=faces and map(int, filter(None, faces.groups())))
        assert said.intent not in MISUNDERSTOOD, line
        whispered = [f"🔒 {each}" for each in said.to("user:gina").splitlines()]
        assert "\n".join([said.text, *whispered]) == printed.strip() or not printed
