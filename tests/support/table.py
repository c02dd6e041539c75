"""Drives a real Assistant as the people of a few chats would.

table = Table(tmp_path)                  # Table() keeps everything in memory
ada = table.player("Ada")                # also chat=, network=, admin=, user= and any field of Incoming
said = ada("tiro Scassinare 9", dice=[2, 5, 5])
said.intent, said.facts, said.text       # text: what this chat read
said.to("user:ada"), said.to("chat:other")
ada("perché?", reply_to=said); ada.aside("chatter"); ada.in_private("/segreti"); ada.press(said, "Perché?")
table.wait(minutes=10); table.restart()
"""

from itertools import count

from assistant import Assistant, Incoming


class Said:
    """An Answer, with its replies looked up by address."""

    def __init__(self, incoming, answer):
        self.incoming = incoming
        self.answer = answer
        self.intent, self.facts, self.lang, self.replies = answer.intent, answer.facts, answer.lang, answer.replies

    def __repr__(self):
        return f"<{self.intent} {self.facts} {[(reply.to.id, reply.text) for reply in self.replies]}>"

    def replies_to(self, address):
        return [reply for reply in self.replies if f"{reply.to.kind}:{reply.to.id}" == address]

    def to(self, address):
        return "\n".join(reply.text for reply in self.replies_to(address))

    @property
    def text(self):
        return self.to(f"chat:{self.incoming.chat}")

    def reply_seen_by(self, fields):
        return (self.replies_to(f"chat:{fields['chat']}") or self.replies_to(f"user:{fields['user']}"))[0]


class Player:
    def __init__(self, table, **fields):
        self.table = table
        self.fields = fields

    def __call__(self, text, *, dice=None, reply_to=None, **fields):
        fields = {"id": f"m{next(self.table.ids)}", **self.fields, **fields}
        if isinstance(reply_to, Said):
            reply_to = reply_to.reply_seen_by(fields).id
        incoming = Incoming(text, dice=None if dice is None else tuple(dice), reply_to=reply_to, **fields)
        return self.table.handle(incoming)

    def aside(self, text, **fields):
        """Said to the group, not to the assistant."""
        return self(text, addressed=False, **fields)

    def in_private(self, text, **fields):
        return self(text, chat=self.fields["user"], chat_title="", private=True, admin=False, **fields)

    def press(self, said, label, **fields):
        buttons = said.reply_seen_by({**self.fields, **fields}).buttons
        (button,) = [button for button in buttons if label in button.label]
        return self(button.text, reply_to=said, **fields)


class Table:
    """Messages are `direct` unless `queued`: then replies go through the outbox, and flood control applies."""

    def __init__(self, data_dir=None, *, queued=False):
        self.data_dir = data_dir
        self.queued = queued
        self.now = 1_800_000_000.0
        self.ids = count(1)
        self.assistant = Assistant(data_dir, clock=lambda: self.now)

    def player(self, name, *, chat="group", network="test", **fields):
        defaults = {"user": name.lower(), "chat_title": chat.capitalize(), "direct": not self.queued}
        return Player(self, name=name, chat=chat, network=network, **(defaults | fields))

    def handle(self, incoming):
        said = Said(incoming, self.assistant.handle(incoming))
        assert said.intent != "error" or self.expects_errors, "the message raised: see the captured log"
        return said

    expects_errors = False

    def deliver(self, network="test"):
        """Drains a network's outbox. Each message gets its Reply's id, so `reply_to=said` works as when direct."""
        sent = []
        for address in self.assistant.waiting(network):
            while reply := self.assistant.next_reply(address):
                self.assistant.delivered(reply, reply.id)
                sent.append(reply)
        return sent

    def wait(self, *, seconds=0, minutes=0, hours=0, days=0):
        self.now += seconds + 60 * (minutes + 60 * (hours + 24 * days))

    def restart(self):
        self.assistant.close()
        self.assistant = Assistant(self.data_dir, clock=lambda: self.now)
