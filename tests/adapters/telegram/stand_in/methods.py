"""The Bot API's methods. Each runs holding the world's lock and takes the call's decoded fields."""

import re
import time

from tests.adapters.telegram.stand_in.chats import Sent, member
from tests.adapters.telegram.stand_in.errors import ApiError, require
from tests.adapters.telegram.stand_in.markup import read_text, units

REPEATED_OFFSET_SECONDS = 0.5
TEXT_UNITS = 4096
CAPTION_UNITS = 1024
DOWNLOAD_BYTES = 20 * 1024 * 1024


class Methods:
    def __init__(self, world):
        self._world = world
        self._poll = None
        self._previous = (None, 0.0)

    def getMe(self, fields):
        world = self._world
        abilities = {"can_read_all_group_messages": not world.privacy, "supports_inline_queries": world.inline}
        return world.me | abilities | {"can_join_groups": True}

    def getWebhookInfo(self, fields):
        waiting = len(self._world.updates)
        return {"url": self._world.webhook, "has_custom_certificate": False, "pending_update_count": waiting}

    def getUpdates(self, fields):
        world = self._world
        if world.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self._poll = poll = object()
        offset, now = fields.get("offset", 0), time.monotonic()
        is_hasty = offset == self._previous[0] and now < self._previous[1] + REPEATED_OFFSET_SECONDS
        self._previous = offset, now
        world.allowed_updates = fields.get("allowed_updates", world.allowed_updates)

        def unconfirmed():
            world.updates[:] = [update for update in world.updates if update["update_id"] >= fields.get("offset", 0)]
            return world.updates

        unconfirmed()
        world.changed.notify_all()
        seconds = min(fields.get("timeout", 0), world.longest_poll)
        world.changed.wait_for(lambda: self._poll is not poll or unconfirmed(), seconds)
        if self._poll is not poll:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return world.updates[: 1 if is_hasty else fields.get("limit", 100)]

    def sendMessage(self, fields):
        text, entities = read_text(fields["text"], fields.get("parse_mode"), TEXT_UNITS)
        return self._post("sendMessage", fields, {"text": text, "entities": entities}, text, entities)

    def sendDocument(self, fields):
        return self._post_file("sendDocument", fields, fields["document"], lambda stored: {"document": stored})

    def sendPhoto(self, fields):
        require(fields["photo"][1].startswith((b"\x89PNG", b"\xff\xd8")), "IMAGE_PROCESS_FAILED")

        def content(stored):
            return {"photo": [{"file_id": stored["file_id"], "file_unique_id": "u", "width": 1, "height": 1}]}

        return self._post_file("sendPhoto", fields, fields["photo"], content)

    def editMessageText(self, fields):
        edits = self._world.inline_messages.get(fields.get("inline_message_id"))
        require(edits is not None, "MESSAGE_ID_INVALID")
        _check_buttons(fields)
        text, entities = read_text(fields["text"], fields.get("parse_mode"), TEXT_UNITS)
        if edits and edits[-1].fields == fields:
            raise ApiError(400, "Bad Request: message is not modified")
        edits.append(Sent("editMessageText", fields, {}, text, entities))
        return True

    def answerCallbackQuery(self, fields):
        require(units(fields.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        return self._answer(fields["callback_query_id"], fields)

    def answerInlineQuery(self, fields):
        for result in fields["results"]:
            require(1 <= len(result["id"].encode()) <= 64, "RESULT_ID_INVALID")
            require(result["title"].strip(), "ARTICLE_TITLE_EMPTY")
            content = result["input_message_content"]
            read_text(content["message_text"], content.get("parse_mode"), TEXT_UNITS)
            _check_buttons(result)
        return self._answer(fields["inline_query_id"], fields)

    def getChatAdministrators(self, fields):
        chat = self._chat(fields)
        require(not chat.private, "there are no administrators in the private chat")
        bots = [self._world.me] * (chat.bot_status == "administrator")
        return [member(user, "administrator") for user in chat.admins + bots]

    def getChatMember(self, fields):
        user = {"id": fields["user_id"], "is_bot": False, "first_name": "Someone"}
        return member(user, self._chat(fields).departed.get(user["id"], "member"))

    def getFile(self, fields):
        file_id = fields["file_id"]
        if file_id not in self._world.files:
            raise ApiError(400, "Bad Request: wrong file_id or the file is temporarily unavailable")
        size = len(self._world.files[file_id])
        if size > DOWNLOAD_BYTES:
            raise ApiError(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": size, "file_path": f"documents/{file_id}"}

    def getMyDescription(self, fields):
        return {"description": self._world.descriptions.get(fields.get("language_code", ""), "")}

    def setMyDescription(self, fields):
        require(len(fields["description"]) <= 512, "BOT_DESC_INVALID")
        self._world.descriptions[fields.get("language_code", "")] = fields["description"]
        return True

    def setMyCommands(self, fields):
        require(len(fields["commands"]) <= 100, "BOT_COMMANDS_TOO_MUCH")
        require(re.fullmatch("([a-z]{2})?", fields.get("language_code", "")), "invalid language code specified")
        for entry in fields["commands"]:
            require(re.fullmatch("[a-z0-9_]{1,32}", entry["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(entry["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        menu = {entry["command"]: entry["description"] for entry in fields["commands"]}
        self._world.menus[fields.get("language_code", "")] = menu
        return True

    def _answer(self, query_id, fields):
        if query_id in self._world.query_answers:
            raise ApiError(400, "Bad Request: query is too old and response timeout expired or query ID is invalid")
        self._world.query_answers[query_id] = fields
        return True

    def _chat(self, fields):
        chat = self._world.chats.get(fields["chat_id"])
        if chat is None:
            raise ApiError(400, "Bad Request: chat not found")
        if chat.migrated_to:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, description, migrate_to_chat_id=chat.migrated_to)
        refusals = {
            (True, "left"): "bot can't initiate conversation with a user",
            (True, "kicked"): "bot was blocked by the user",
            (False, "left"): "bot is not a member of the supergroup chat",
            (False, "kicked"): "bot was kicked from the supergroup chat",
        }
        if refusal := refusals.get((chat.private, chat.bot_status)):
            raise ApiError(403, f"Forbidden: {refusal}")
        return chat

    def _post_file(self, method, fields, file, describe):
        require(file[1], "file must be non-empty")
        content, text, entities = describe(self._world.store_file(*file)), "", []
        if fields.get("caption"):
            text, entities = read_text(fields["caption"], fields.get("parse_mode"), CAPTION_UNITS)
            content |= {"caption": text, "caption_entities": entities}
        return self._post(method, fields, content, text, entities, file)

    def _post(self, method, fields, content, text, entities, file=None):
        _check_buttons(fields)
        chat = self._chat(fields)
        topic = fields.get("message_thread_id")
        if topic and topic not in chat.topics:
            raise ApiError(400, "Bad Request: message thread not found")
        target = fields.get("reply_parameters", {})
        answered = chat.messages.get(target.get("message_id"))
        if target and not answered and not target.get("allow_sending_without_reply"):
            raise ApiError(400, "Bad Request: message to be replied not found")
        if "reply_markup" in fields:
            content["reply_markup"] = fields["reply_markup"]
        message = chat.record(self._world.me, content, answered, topic)
        chat.sent.append(Sent(method, fields, message, text, entities, file))
        return message


def _check_buttons(fields):
    for row in fields.get("reply_markup", {}).get("inline_keyboard", []):
        require(len(row) <= 8, "too many buttons in a row")
        for button in row:
            require(button["text"].strip(), "button text is empty")
            require(len(button) == 2, "a button needs exactly one action")
            require(1 <= len(button.get("callback_data", "-").encode()) <= 64, "BUTTON_DATA_INVALID")
