"""Telegram's side of things: the bot's account, the people, the chats and the queue of updates."""

import itertools
import threading

from tests.adapters.telegram.stand_in.chats import Chat
from tests.adapters.telegram.stand_in.shapes import check_update

PATIENCE_SECONDS = 60


class World:
    def __init__(self, *, privacy=False, inline=True):
        self.privacy = privacy
        self.inline = inline
        self.me = {"id": 7000000001, "is_bot": True, "first_name": "Aiuto Regista", "username": "RegistaTestBot"}
        self.webhook = ""
        self.longest_poll = 50
        self.chats = {}
        self.files = {}
        self.menus = {}
        self.descriptions = {}
        self.updates = []
        self.next_update_id = 1000
        self.allowed_updates = []
        self.query_answers = {}
        self.inline_messages = {}
        self.changed = threading.Condition()
        self._ids = itertools.count(101)

    def user(self, name, lang="it", **extra):
        user = {"id": next(self._ids), "is_bot": False, "first_name": name, "language_code": lang} | extra
        self.chats[user["id"]] = Chat(self, {"id": user["id"], "type": "private", "first_name": name})
        return user

    def private(self, user):
        """The bot may write there only after the user has."""
        return self.chats[user["id"]]

    def group(self, title="Tavolo", *, admins=(), kind="supergroup", forum=False):
        """A chat that the bot is in already. `kind` may also be "group" or "channel"."""
        number = next(self._ids) + (0 if kind == "group" else 10**12)
        payload = {"id": -number, "type": kind, "title": title} | ({"is_forum": True} if forum else {})
        self.chats[-number] = Chat(self, payload, admins)
        return self.chats[-number]

    def store_file(self, name, data):
        file_id = f"file{next(self._ids)}"
        self.files[file_id] = data
        return {"file_id": file_id, "file_unique_id": file_id, "file_name": name, "file_size": len(data)}

    def push(self, **content):
        (kind,) = content
        if kind in self.allowed_updates or (not self.allowed_updates and kind != "chat_member"):
            with self.changed:
                update = {"update_id": self.next_update_id, **content}
                check_update(update)
                self.next_update_id += 1
                self.updates.append(update)
                self.changed.notify_all()

    def press(self, user, data, **place):
        query = {"id": str(next(self._ids)), "from": user, "chat_instance": "1", "data": data, **place}
        self.push(callback_query=query)
        return query["id"]

    def type_inline(self, user, text):
        """Returns the bot's answer, all of which has reached the client."""
        query = {"id": str(next(self._ids)), "from": user, "query": text, "offset": ""}
        self.push(inline_query=query)
        return self.answer_to(query["id"])

    def choose_inline(self, user, text, result, *, feedback=False):
        """Posts an offered result. Returns the id under which `inline_messages` lists its edits."""
        message_id = f"inline{next(self._ids)}"
        self.inline_messages[message_id] = []
        if feedback:
            chosen = {"result_id": result["id"], "from": user, "query": text, "inline_message_id": message_id}
            self.push(chosen_inline_result=chosen)
        return message_id

    def answer_to(self, query_id):
        return self.wait_for(lambda: self.query_answers.get(query_id), f"an answer to query {query_id}")

    def wait_until_confirmed(self):
        """Returns when the bot has moved its offset past every update."""
        self.wait_for(lambda: not self.updates, "the bot to confirm its updates")

    def wait_for(self, condition, what="a condition"):
        """Returns the condition's first true value. It is tried again after each of the bot's calls."""
        with self.changed:
            value = self.changed.wait_for(condition, PATIENCE_SECONDS)
        assert value, f"Waited in vain for {what}"
        return value
