"""A strict Bot API server on loopback, with the people and chats behind it.

with BotApi() as api:  # and Serve(folder, **api.settings)
    ada = api.user("Ada")
    group = api.group("Tavolo", admins=[ada])
    assert "Scassinare" in group.ask(ada, "tiro Scassinare 9").text
"""

from tests.adapters.telegram.stand_in.chats import Chat, Sent
from tests.adapters.telegram.stand_in.server import BotApi

__all__ = ["BotApi", "Chat", "Sent"]
