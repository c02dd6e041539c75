"""A chat as its members see it: what they can do there, and what the bot has sent."""

import itertools
import time
from dataclasses import dataclass, field

from tests.adapters.telegram.stand_in.markup import found_entities

GROUP_PLACEHOLDER = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
CHANNEL_PLACEHOLDER = {"id": 136817688, "is_bot": True, "first_name": "Channel", "username": "Channel_Bot"}
ADMIN_RIGHTS = (
    "can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories"
)


def member(user, status):
    extra = {"administrator": dict.fromkeys(ADMIN_RIGHTS.split(), False), "kicked": {"until_date": 0}}
    return {"status": status, "user": user, **extra.get(status, {})}


@dataclass
class Sent:
    """A message from the bot. `text` is what people read; `fields` is the call as it came."""

    method: str
    fields: dict
    message: dict
    text: str
    entities: list
    file: tuple[str, bytes] | None = None
    at: float = field(default_factory=time.monotonic)

    @property
    def buttons(self):
        """Callback data or URL, by label."""
        rows = self.fields.get("reply_markup", {}).get("inline_keyboard", [])
        return {button["text"]: button.get("callback_data") or button["url"] for row in rows for button in row}

    @property
    def answers(self):
        return self.message.get("reply_to_message", {}).get("message_id")


class Chat:
    def __init__(self, world, payload, admins=()):
        self.world = world
        self.payload = payload
        self.id = payload["id"]
        self.private = payload["type"] == "private"
        self.admins = list(admins)
        self.bot_status = "left" if self.private else "member"
        self.migrated_to = None
        self.departed = {}
        self.messages = {}
        self.topics = {}
        self.sent = []
        self._read = 0
        self._message_ids = itertools.count(1)

    def say(self, user, text, *, reply_to=None, topic=None, document=None, **extra):
        """`document` is (name, bytes) and makes `text` its caption. `extra` adds raw fields. Returns the message."""
        content = {"caption" if document else "text": text} if text else {}
        if entities := found_entities(text):
            content["caption_entities" if document else "entities"] = entities
        if document:
            content["document"] = self.world.store_file(*document)
        if self.private and self.bot_status == "left":
            self.bot_status = "member"
        answered = reply_to.message if isinstance(reply_to, Sent) else reply_to
        message = self.record(user, content | extra, answered, topic)
        if self._bot_hears(message):
            self.world.push(message=message)
        return message

    def say_as(self, chat, text, **options):
        """As an anonymous admin when `chat` is this one, else in a channel's name."""
        placeholder = GROUP_PLACEHOLDER if chat is self else CHANNEL_PLACEHOLDER
        return self.say(placeholder, text, sender_chat=chat.payload, **options)

    def next(self):
        """Waits for the bot's first message that this method has not yet returned."""
        self.world.wait_for(lambda: len(self.sent) > self._read, f"a message in chat {self.id}")
        self._read += 1
        return self.sent[self._read - 1]

    def ask(self, user, text, **options):
        self.say(user, text, **options)
        return self.next()

    def edit(self, message, text):
        changes = {"text": text, "entities": found_entities(text), "edit_date": int(time.time())}
        self.world.push(edited_message=message | changes)

    def press(self, user, sent, data):
        """Any data can be sent, as a modified client could. Returns the query's id."""
        return self.world.press(user, data, message=sent.message)

    def delete(self, message):
        del self.messages[message["message_id"]]

    def open_topic(self, user, name):
        message = self.record(user, {"forum_topic_created": {"name": name, "icon_color": 7322096}})
        message |= {"message_thread_id": message["message_id"], "is_topic_message": True}
        self.topics[message["message_id"]] = message
        self.world.push(message=message)
        return message["message_id"]

    def set_bot_status(self, user, status):
        """`user` adds ("member"), promotes ("administrator"), removes or blocks ("left", "kicked") the bot."""
        old, self.bot_status = self.bot_status, status
        self.announce(user, "my_chat_member", member(self.world.me, old), member(self.world.me, status))

    def set_admin(self, user, admin):
        """Only a bot that is an admin itself is told."""
        self.admins = [other for other in self.admins if other != user] + [user] * admin
        statuses = ("member", "administrator") if admin else ("administrator", "member")
        if self.bot_status == "administrator":
            self.announce(user, "chat_member", *(member(user, status) for status in statuses))

    def remove(self, user, status="kicked", *, announced=True):
        """A large group shows no service message, and then only a bot that is an admin is told."""
        self.departed[user["id"]] = status
        if announced:
            self.world.push(message=self.record(user, {"left_chat_member": user}))
        if self.bot_status == "administrator":
            self.announce(user, "chat_member", member(user, "member"), member(user, status))

    def announce(self, user, kind, old, new):
        change = {"chat": self.payload, "from": user, "date": int(time.time())}
        self.world.push(**{kind: change | {"old_chat_member": old, "new_chat_member": new}})

    def migrate(self, user, *, announced=True):
        """Becomes a supergroup, which is returned. Unannounced, the bot learns it only from an error."""
        successor = self.world.group(self.payload["title"], admins=self.admins)
        self.migrated_to = successor.id
        if announced:
            me = self.world.me
            successor.announce(user, "my_chat_member", member(me, "left"), member(me, "member"))
            self.world.push(message=self.record(user, {"migrate_to_chat_id": successor.id}))
            self.world.push(message=successor.record(user, {"migrate_from_chat_id": self.id}))
        return successor

    def record(self, user, content, answered=None, topic=None):
        message = {"message_id": next(self._message_ids), "from": user, "chat": self.payload, "date": int(time.time())}
        if answered and answered.get("is_topic_message"):
            topic = answered["message_thread_id"]
        if topic:
            # Whatever answers nothing else in a topic is shown as a reply to the topic's opening.
            answered = answered or self.topics[topic]
            message |= {"message_thread_id": topic, "is_topic_message": True}
        elif answered and self.payload["type"] == "supergroup":
            message["message_thread_id"] = answered.get("message_thread_id", answered["message_id"])
        if answered:
            message["reply_to_message"] = {key: value for key, value in answered.items() if key != "reply_to_message"}
        self.messages[message["message_id"]] = message = message | content
        return message

    def _bot_hears(self, message):
        if self.bot_status in ("left", "kicked"):
            return False
        if self.private or self.bot_status == "administrator" or not self.world.privacy:
            return True
        first_word = (message.get("text") or message.get("caption") or "").partition(" ")[0].lower()
        our_command = first_word.startswith("/") and first_word.endswith("@" + self.world.me["username"].lower())
        return our_command or self.world.me in (message.get("reply_to_message", {}).get("from"), message.get("via_bot"))
