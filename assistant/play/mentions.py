"""The people whose names were tapped in a message."""

import re

from msgspec.structs import replace

from assistant.limits import MENTIONS
from assistant.model.messages import Incoming, Mention
from assistant.model.names import displayable, fold
from assistant.storage import people
from assistant.storage.database import Database


def with_plain_names(db: Database, incoming: Incoming, table_id: int) -> Incoming:
    """Each mention becomes a name that can be read, whatever the app put in the text, and an alias an account."""
    text, found = incoming.text, []
    for mention in sorted(incoming.mentions[:MENTIONS], key=lambda each: -len(each.text)):
        user = people.by_alias(db, incoming.network, mention.user) or mention.user
        name = people.name_at(db, table_id, incoming.network, user) or displayable(mention.name or mention.text)
        name = name.lstrip("@")
        before, *after = re.split(rf"(?<![\w@]){re.escape(mention.text)}(?!\w)", text) if mention.text else [text]
        if after and fold(name):
            text = name.join([before, *after])
            is_an_account = user != mention.user or not _is_an_alias(mention)
            found.append(Mention(user if is_an_account else "", name, name))
    return replace(incoming, text=text, mentions=tuple(found))


def _is_an_alias(mention: Mention) -> bool:
    """A Matrix id starts with the same sign, but has its server after a colon."""
    return mention.user.startswith("@") and ":" not in mention.user
