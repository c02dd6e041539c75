"""Reads the codes that link chats and join accounts."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from assistant.features.linking.values import ConfirmJoin, ForgetMe, JoinAccounts, Link, Unlink
from assistant.language.forms import Match
from assistant.language.frames import Command, Reading, SetPhrase
from assistant.limits import CODE_CHARACTERS
from assistant.model.intent import Intent
from assistant.replies.writer import later


def _with_code(intent: Callable[[str], Intent], match: Match) -> Intent | None:
    code = match.name("TEXT")
    # A form leaves out a last article, and a code may end like one: "92S9KDV2MY".
    code += "".join(takewhile(str.isalnum, match.rest().partition(code)[2])) if code else ""
    is_a_code = len(code) == CODE_CHARACTERS and code.isalnum() and (code.isupper() or not code.isalpha())
    return intent(code) if code and (match.command or is_a_code) else None


READING = Reading(
    forms={"link": partial(_with_code, Link), "join_accounts": partial(_with_code, JoinAccounts)},
    phrases={
        "link": SetPhrase(Link()),
        "unlink": SetPhrase(Unlink()),
        "join": SetPhrase(JoinAccounts()),
        "join_confirmed": SetPhrase(ConfirmJoin(agrees=True)),
        "join_refused": SetPhrase(ConfirmJoin(agrees=False)),
        "forget_me": SetPhrase(ForgetMe()),
        "forget_me_confirmed": SetPhrase(ForgetMe(confirmed=True)),
    },
    commands={
        "link": Command(later("/link"), alone="link"),
        "unlink": Command(later("/unlink"), alone="unlink"),
        "join": Command(later("/join"), alone="join"),
        "forgetme": Command(later("/forgetme"), alone="forget_me"),
    },
)
