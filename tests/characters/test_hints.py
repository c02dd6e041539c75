"""What a reply tells a player to type is understood."""

import re

import pytest

from assistant.replies.voice import languages, voice_for
from tools.update_catalogs import template

# These show the form of one entry of a sheet, or are filled in with a number or a saved roll.
NOT_MESSAGES = re.compile(r"^\.|^\w+ \+?\d+$|^\{|^\w+ \{name\}$")


def hints(lang):
    sentences = [voice_for(lang).word(message.id) for message in template("characters") if isinstance(message.id, str)]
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
