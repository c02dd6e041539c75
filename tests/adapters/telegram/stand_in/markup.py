"""Telegram's reading of a message: HTML to text and entities, and the entities that it finds by itself."""

import html
import re

from tests.adapters.telegram.stand_in.errors import require

ENTITY_CAP = 100
TAGS = {"b": "bold", "i": "italic", "u": "underline", "s": "strikethrough", "code": "code", "pre": "pre"}
PIECE = re.compile(
    r"<(?P<closing>/?)(?P<tag>\w+)(?: href=.tg://user\?id=(?P<user>\d+).)?>|&(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);|[^<>&]+|(?P<stray>.)"
)
FOUND = {
    "bot_command": re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/])"),
    "mention": re.compile(r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)"),
    "url": re.compile(r"https?://\S+"),
}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def parse_html(source):
    """Stricter than Telegram, which forgives a stray `>` or `&`."""
    text, entities, open_tags = "", [], []
    for piece in PIECE.finditer(source):
        require(not piece["stray"], f"can't parse entities: unescaped {piece[0]} at offset {piece.start()}")
        tag = piece["tag"]
        if not tag:
            text += html.unescape(piece[0])
        elif not piece["closing"]:
            require(tag in TAGS or (tag == "a" and piece["user"]), f"can't parse entities: unsupported start tag {tag}")
            user = {"id": int(piece["user"] or 0), "is_bot": False, "first_name": "Someone"}
            open_tags.append(
                (tag, units(text), {"type": TAGS[tag]} if tag in TAGS else {"type": "text_mention", "user": user})
            )
        else:
            require(open_tags and open_tags[-1][0] == tag, f"can't parse entities: unmatched end tag {tag}")
            _, start, kind = open_tags.pop()
            if units(text) > start:
                entities.append(kind | {"offset": start, "length": units(text) - start})
    require(not open_tags, "can't parse entities: can't find end tag")
    require(len(entities) <= ENTITY_CAP, "formatting past 100 entities would be dropped")
    return text, entities


def found_entities(text, formatting=()):
    """Commands, mentions and links, which count everywhere but in monospaced text."""
    monospaced = [range(e["offset"], e["offset"] + e["length"]) for e in formatting if e["type"] in ("code", "pre")]
    found = [
        {"type": kind, "offset": units(text[: match.start()]), "length": units(match[0])}
        for kind, pattern in FOUND.items()
        for match in pattern.finditer(text)
    ]
    kept = [entity for entity in found if not any(entity["offset"] in run for run in monospaced)]
    return sorted(kept, key=lambda entity: entity["offset"])


def read_text(source, parse_mode, limit):
    require(parse_mode in (None, "HTML"), "unsupported parse_mode")
    text, formatting = parse_html(source) if parse_mode else (source, [])
    require(text.strip(), "message text is empty")
    require(units(text) <= limit, "message is too long")
    return text, formatting + found_entities(text, formatting)
