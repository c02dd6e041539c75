"""The Python names of the first release. Additions with defaults pass; renames, removals and reorderings fail."""

import inspect
import time
from inspect import Parameter

import pytest

import assistant
from adapters.network import Inbox, Network, SetupError, TryLater, Undeliverable
from adapters.serve import run_networks
from assistant import Address, Answer, Assistant, Button, File, Incoming, Reply, Span, StorageError

NAMES = """Assistant Incoming Answer Reply Address Span Button File StorageError MAX_FILE_BYTES MAX_LINE_BYTES
DATABASE_NAME"""
# Each lambda is a released signature.
SIGNATURES = {
    Assistant: lambda data_dir=None, *, clock=time.time: ...,
    Assistant.handle: lambda self, incoming: ...,
    Assistant.wants_file: lambda self, text: ...,
    Assistant.waiting: lambda self, network: ...,
    Assistant.next_reply: lambda self, address: ...,
    Assistant.delivered: lambda self, reply, message_id: ...,
    Assistant.undeliverable: lambda self, reply, *, gone=False: ...,
    Assistant.cursor: lambda self, name: ...,
    Assistant.set_cursor: lambda self, name, value: ...,
    Assistant.notify: lambda self, network, chat, notice, lang=None: ...,
    Assistant.leave_chat: lambda self, network, chat: ...,
    Assistant.move_chat: lambda self, network, old, new: ...,
    Assistant.menu: lambda self, lang: ...,
    Assistant.label: lambda self, name, lang: ...,
    Assistant.languages: lambda self: ...,
    Assistant.backup: lambda self, target: ...,
    Assistant.check: lambda self: ...,
    Assistant.close: lambda self: ...,
    Inbox.__call__: lambda self, incoming, /: ...,
    TryLater: lambda reason, seconds=None: ...,
    Undeliverable: lambda reason, *, gone=False: ...,
    run_networks: lambda data_dir, networks: ...,
}
REQUIRED = Parameter.empty
FIELDS = {
    Incoming: {
        "text": REQUIRED,
        "network": "local",
        "chat": "table",
        "user": "player",
        "name": "",
        "chat_title": "",
        "id": None,
        "addressed": True,
        "private": False,
        "admin": False,
        "anonymous": False,
        "reply_to": None,
        "thread": None,
        "lang": None,
        "file": None,
        "sent_at": None,
        "dice": None,
        "direct": False,
        "reply_to_user": None,
    },
    Answer: {"intent": REQUIRED, "lang": REQUIRED, "facts": {}, "replies": (), "duplicate": False},
    Reply: {
        "id": REQUIRED,
        "to": REQUIRED,
        "lang": REQUIRED,
        "spans": REQUIRED,
        "buttons": (),
        "files": (),
        "answers": None,
        "thread": None,
    },
    Address: {"network": REQUIRED, "kind": REQUIRED, "id": REQUIRED},
    Span: {"text": REQUIRED, "style": "plain"},
    Button: {"label": REQUIRED, "text": REQUIRED, "private": False},
    File: {"name": REQUIRED, "data": REQUIRED},
}


def parameters(function):
    return [each.replace(annotation=Parameter.empty) for each in inspect.signature(function).parameters.values()]


def positional(listed):
    return [each for each in listed if each.kind < Parameter.VAR_POSITIONAL]


def name_of(value):
    return value.__qualname__


def test_names():
    assert set(NAMES.split()) <= set(assistant.__all__) <= {*dir(assistant), "Assistant"}
    assert assistant.DATABASE_NAME == "regista.sqlite3"
    assert assistant.MAX_FILE_BYTES >= 5 * 2**20
    assert assistant.MAX_LINE_BYTES >= 16 * 2**20


@pytest.mark.parametrize("function", SIGNATURES, ids=name_of)
def test_signatures(function):
    old, new = parameters(SIGNATURES[function]), parameters(function)
    assert positional(new)[: len(positional(old))] == positional(old)
    assert [each for each in old if each not in new] == []
    added = [each for each in new if each not in old and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    assert [each for each in added if each.default is REQUIRED] == []


@pytest.mark.parametrize("struct", FIELDS, ids=name_of)
def test_fields(struct):
    old = FIELDS[struct]
    assert [each.name for each in positional(parameters(struct))][: len(old)] == list(old)
    required = {name: name for name, default in old.items() if default is REQUIRED}
    assert {each.name for each in parameters(struct) if each.default is REQUIRED} == set(required)
    made = struct(**required)
    assert {name: getattr(made, name) for name in old} == old | required


def test_what_an_adapter_provides():
    """Others implement these, so even an optional argument would break their adapters."""
    methods = {"connect": ["self"], "listen": ["self", "inbox"], "send": ["self", "reply"], "close": ["self"]}
    assert {name: [each.name for each in parameters(getattr(Network, name))] for name in methods} == methods
    assert all(inspect.iscoroutinefunction(getattr(Network, name)) for name in methods)
    assert "name" in Network.__annotations__


def test_exceptions():
    assert all(issubclass(error, Exception) for error in (StorageError, SetupError, TryLater, Undeliverable))
    assert (TryLater("busy", 3).seconds, Undeliverable("blocked", gone=True).gone) == (3, True)
    assert str(SetupError("Set the token")) == "Set the token"


@pytest.mark.parametrize("notice", ["joined", "joined_with_privacy", "unreadable"])
def test_notices_and_the_attributes_that_adapters_use(notice):
    table, woken = Assistant(), []
    assert table.on_queued is None
    table.on_queued = woken.append
    table.notify("irc", "#taverna", notice)
    reply = table.next_reply(Address("irc", "chat", "#taverna"))
    assert woken == ["irc"]
    assert reply.text == "".join(span.text for span in reply.spans) != ""
    assert {"it", "en"} <= set(table.languages())
