"""What a reply tells a player to type is understood."""

import re

import pytest

from assistant import catalog
from assistant.replies import refusals
from assistant.replies.writer import languages
from tools.update_catalogs import templates

# These show the form of one entry of a sheet, or are filled in with a number or a saved roll.
NOT_MESSAGES = re.compile(r"^\.|^\w+ \+?\d+$|^\{|^\w+ \{name\}$")
DOMAINS = ("sheets", "pools", "conditions", "turns", "saved_rolls")


def hints(lang):
    sentences = [
        catalog.writer(lang).term(message.id)
        for domain in DOMAINS
        for message in templates()[domain]
        if isinstance(message.id, str)
    ]
    sentences += [
        catalog.writer(lang).term(text) for text in (*refusals._LACKING.values(), *refusals._DECLINED.values())
    ]
    quoted = {hint for sentence in sentences for hint in re.findall(r"`([^`]+)`", sentence)}
    return sorted(hint.replace("{name}", "Ortica") for hint in quoted if not NOT_MESSAGES.match(hint))


@pytest.mark.parametrize(("lang", "hint"), [(lang, hint) for lang in languages() for hint in hints(lang)])
def test_hint(ada, lang, hint):
    if hint.endswith("Ortica"):
        for text in ("scheda Ortica: FO 9", "condizione Ortica -1", "tiro FO"):
            ada(text)
    said = ada(hint, lang=lang)
    assert said.intent not in ("unknown", "rule", "clarify", "refused") or said.facts["cause"] in (
        "no_offer",
        "no_file",
    )
