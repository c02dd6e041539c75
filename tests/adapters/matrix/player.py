"""A person on a real Matrix client, encryption included, driven by plain blocking calls.

ada = Player(synapse.register("ada"), "Ada")
room = ada.create_room(bot.user_id, encrypted=True)
ada.wait_for_member(room, bot.user_id)
print(ada.ask(room, "3d6")["content"]["body"])
"""

import asyncio
import io
from collections import defaultdict
from uuid import uuid4

import httpx
import nio
from nio.crypto import decrypt_attachment
from nio.store import SqliteMemoryStore

from tests.support.serve import wait_until

ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}
WHOLE_TIMELINE = {"room": {"timeline": {"limit": 1000}}}


def answered(event):
    """The id of the event that this one replies to."""
    return event["content"].get("m.relates_to", {}).get("m.in_reply_to", {}).get("event_id")


def body(event):
    return event["content"]["body"]


def replying_to(event_id, /, **relation):
    """Content for `say`."""
    return {"m.relates_to": {"m.in_reply_to": {"event_id": event_id}} | relation}


class Player:
    def __init__(self, account, name):
        self.user_id = account.user_id
        self._runner = asyncio.Runner()
        self._timelines = defaultdict(list)
        config = nio.AsyncClientConfig(store=SqliteMemoryStore, max_timeouts=5)
        self.client = nio.AsyncClient(account.homeserver, account.user_id, config=config)
        self.run(self.client.login(account.password))
        self.http = httpx.Client(
            base_url=f"{account.homeserver}/_matrix/client/v3",
            headers={"Authorization": f"Bearer {self.client.access_token}"},
            trust_env=False,
            timeout=60,
        )
        self.run(self.client.set_displayname(name))
        self.sync()

    def close(self):
        self.run(self.client.close())
        self._runner.close()
        self.http.close()

    def run(self, call):
        """Completes a call of `self.client`."""
        response = self._runner.run(call)
        assert not isinstance(response, nio.ErrorResponse), response
        return response

    def api(self, method, path, body=None):
        """For what nio lacks."""
        return self.http.request(method, path, json=body).raise_for_status().json()

    def sync(self, milliseconds=0):
        """True if a joined room had news."""
        response = self.run(self.client.sync(milliseconds, WHOLE_TIMELINE))
        for room, info in response.rooms.join.items():
            self._timelines[room] += [event.source | {"encrypted": event.decrypted} for event in _sound(info)]
        if self.client.should_upload_keys:
            self.run(self.client.keys_upload())
        if self.client.should_query_keys:
            self.run(self.client.keys_query())
        return bool(response.rooms.join)

    def wait(self, condition, what):
        def read_on():
            while not condition() and self.sync(500):
                pass
            return condition()

        return wait_until(read_on, what)

    def create_room(self, *invited, encrypted=False, **options):
        """A named group room, unless `is_direct`. `options` are those of the createRoom request."""
        named = {} if options.get("is_direct") else {"name": "Taverna"}
        request = {"invite": invited, "initial_state": [ENCRYPTION] * encrypted} | named | options
        room = self.api("POST", "/createRoom", request)["room_id"]
        self.wait_for_member(room, self.user_id)
        return room

    def invite(self, room, user_id):
        self.run(self.client.room_invite(room, user_id))

    def join(self, room):
        self.run(self.client.join(room))
        self.wait_for_member(room, self.user_id)

    def wait_for_member(self, room, user_id):
        def has_joined():
            member = self.client.rooms[room].users.get(user_id) if room in self.client.rooms else None
            return member and not member.invited

        self.wait(has_joined, f"{user_id} to join")

    def wait_for_invite(self):
        return self.wait(lambda: next(iter(self.client.invited_rooms), None), "an invitation")

    def say(self, room, text, **content):
        """Returns the event's id."""
        content = {"msgtype": "m.text", "body": text} | content
        return self.run(self.client.room_send(room, "m.room.message", content, ignore_unverified_devices=True)).event_id

    def ask(self, room, text, **content):
        return self.answer_to(room, self.say(room, text, **content))

    def withhold_key(self, room):
        """The next messages use a room key that nobody has, until the returned function is called."""
        self.run(self.client.joined_members(room))
        self.run(self.client.keys_claim(self.client.get_missing_sessions(room)))
        members = list(self.client.rooms[room].users)
        ((_, keys),) = self.client.olm.share_group_session_parallel(room, members, ignore_unverified_devices=True)
        self.client.olm.outbound_group_sessions[room].shared = True
        return lambda: self.api("PUT", f"/sendToDevice/m.room.encrypted/{uuid4()}", keys)

    def send_file(self, room, name, data, caption=None, **content):
        encrypt = self.client.rooms[room].encrypted
        upload, keys = self.run(self.client.upload(io.BytesIO(data), encrypt=encrypt, filesize=len(data)))
        source = {"file": keys | {"url": upload.content_uri}} if encrypt else {"url": upload.content_uri}
        described = {"msgtype": "m.file", "filename": name, "info": {"size": len(data)}}
        return self.say(room, caption or name, **described | source | content)

    def download(self, event):
        sealed = event["content"].get("file")
        data = self.run(self.client.download(sealed["url"] if sealed else event["content"]["url"])).body
        return (
            decrypt_attachment(data, sealed["key"]["k"], sealed["hashes"]["sha256"], sealed["iv"]) if sealed else data
        )

    def messages(self, room, sender=None):
        """The readable messages seen so far, as raw events. `encrypted` tells how each travelled."""
        events = self._timelines[room]
        return [event for event in events if event["type"] == "m.room.message" and sender in (None, event["sender"])]

    def answers(self, room, event_id):
        return [event for event in self.messages(room) if answered(event) == event_id]

    def answer_to(self, room, event_id):
        return self.wait(lambda: self.answers(room, event_id), lambda: f"an answer in {self._bodies(room)}")[0]

    def wait_for_text(self, room, text, sender):
        def matching():
            return [event for event in self.messages(room, sender) if text in body(event)]

        return self.wait(matching, lambda: f"{text!r} in {self._bodies(room)}")[0]

    def _bodies(self, room):
        return [event["content"].get("body") for event in self.messages(room)][-10:]


def _sound(info):
    return [event for event in info.timeline.events if isinstance(event, nio.Event)]
