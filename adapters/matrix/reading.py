"""From a raw room event to what a person said. No I/O."""

import html
import re
from urllib.parse import unquote

import msgspec
from msgspec import Struct, field

from adapters.matrix.client import Json
from adapters.matrix.room_state import RoomState, localpart
from assistant import Mention

# Not m.notice: bots speak in notices so that no other bot answers.
SPOKEN = {"m.text", "m.emote"}
FILE = "m.file"
CAPTIONED = {FILE, "m.image", "m.video", "m.audio"}

_QUOTED_LINES = re.compile(r"\A(?:>(?: .*)?\n)+")
_PILL = re.compile(r"""<a [^<>]*?href=["']https://matrix\.to/#/((?:@|%40)[^"'?<>]+)[^<>]*>([^<]*)</a>""")
_MARKDOWN_PILL = re.compile(r"\[([^\[\]]*)\]\(https://matrix\.to/#/((?:@|%40)[^()\s]+)\)")
_USER_ID = re.compile(r"@[^\s:@]+:[\w.:-]*\w")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Key(Struct, frozen=True):
    k: str


class _Hashes(Struct, frozen=True):
    sha256: str


class Sealed(Struct, frozen=True):
    """Where an encrypted file is, and what opens it."""

    url: str
    key: _Key
    iv: str
    hashes: _Hashes


class _Info(Struct, frozen=True):
    size: int = 0


class _Pointer(Struct, frozen=True):
    event_id: str | None = None


class _Relation(Struct, frozen=True):
    rel_type: str | None = None
    event_id: str | None = None
    is_falling_back: bool = False
    in_reply_to: _Pointer = field(default=_Pointer(), name="m.in_reply_to")


class _Mentions(Struct, frozen=True):
    user_ids: tuple[str, ...] = ()


class _Content(Struct, frozen=True):
    msgtype: str
    body: str
    formatted_body: str | None = None
    filename: str | None = None
    url: str | None = None
    file: Sealed | None = None
    info: _Info | None = None
    relation: _Relation | None = field(default=None, name="m.relates_to")
    mentions: _Mentions | None = field(default=None, name="m.mentions")


class Attachment(Struct, frozen=True):
    name: str
    uri: str
    claimed_size: int
    sealed: Sealed | None


class Message(Struct, frozen=True):
    text: str
    mentions_bot: bool
    reply_to: str | None
    thread: str | None
    attachment: Attachment | None
    mentions: tuple[Mention, ...] = ()


def read_message(event: Json, room: RoomState, bot: str) -> Message | None:
    """None for all that is not a person's new message: notices, edits, reactions, malformed events."""
    if event.get("type") != "m.room.message" or "state_key" in event:
        return None
    try:
        content = msgspec.convert(event.get("content"), _Content)
    except msgspec.ValidationError:
        return None
    relation = content.relation or _Relation()
    if relation.rel_type == "m.replace" or content.msgtype not in SPOKEN | CAPTIONED:
        return None
    thread = relation.event_id if relation.rel_type == "m.thread" else None
    reply_to = None if thread and relation.is_falling_back else relation.in_reply_to.event_id
    attachment = _attachment(content)
    text, mentions_bot = _without_mention(_own_words(content), content, room, bot, is_reply=bool(reply_to))
    if not (text or mentions_bot or attachment):
        return None
    return Message(
        text, mentions_bot, reply_to, thread, attachment, _tapped(content, room, bot, text, is_reply=bool(reply_to))
    )


def _tapped(content: _Content, room: RoomState, bot: str, text: str, *, is_reply: bool) -> tuple[Mention, ...]:
    """A pill's own label stands for it in the text, or else the name that its person has in the room."""
    pills = _PILL.findall((content.formatted_body or "").rpartition("</mx-reply>")[2])
    labels = [(unquote(target), html.unescape(label)) for target, label in pills]
    labels += [(unquote(target), label) for label, target in _MARKDOWN_PILL.findall(content.body)]
    listed = content.mentions.user_ids if content.mentions and not is_reply else ()
    typed = [user for user in _USER_ID.findall(content.body) if user in room.members]
    labels += [(user, room.name_of(user)) for user in (*(user for user, _ in labels), *listed, *typed)]
    found = {user: label for user, label in reversed(labels) if user != bot and label and label in text}
    return tuple(Mention(user, label, room.name_of(user)) for user, label in found.items())


def _own_words(content: _Content) -> str:
    """A file's body is its name, unless `filename` differs. What is quoted is not asked."""
    if content.msgtype in CAPTIONED and content.filename in (None, content.body):
        return ""
    return _SURROGATE.sub("\ufffd", _QUOTED_LINES.sub("", content.body)).strip()


def _attachment(content: _Content) -> Attachment | None:
    uri = content.file.url if content.file else content.url
    if content.msgtype != FILE or not uri or not re.fullmatch(r"mxc://[\w\[][\w.:\[\]-]*/[\w-]+", uri):
        return None
    return Attachment(content.filename or content.body, uri, content.info.size if content.info else 0, content.file)


def _without_mention(text: str, content: _Content, room: RoomState, bot: str, *, is_reply: bool) -> tuple[str, bool]:
    """Cuts the bot's name, and leaves other people's pills as their names."""
    text = _MARKDOWN_PILL.sub(lambda pill: bot if unquote(pill[2]) == bot else pill[1], text)
    pills = _PILL.findall((content.formatted_body or "").rpartition("</mx-reply>")[2])
    labels = [html.unescape(label) for target, label in pills if unquote(target) == bot and label]
    # A reply's `m.mentions` may be inherited from the message that it answers.
    listed = bool(content.mentions and bot in content.mentions.user_ids and not is_reply)
    name = room.name_of(bot)
    # The bare name is no mention by itself: "regista" is also what players call the GM.
    spellings = [bot, f"@{name}", f"@{localpart(bot)}", *labels, *[name] * listed]
    anywhere = "|".join(map(re.escape, spellings))
    mention = rf"(?<![\w@])(?:{anywhere})(?![\w-]|[:.]\w)[:,]?[ \t]*|^{re.escape(name)}:\s+"
    text, found = re.subn(mention, "", text, count=1, flags=re.IGNORECASE)
    if "@" in text:
        text = _USER_ID.sub(lambda user: room.members.get(user[0], user[0]), text)
    return text.strip(), bool(found or labels or listed)
