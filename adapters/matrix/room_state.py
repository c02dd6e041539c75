"""What a room's raw state says. nio's own view misses creators, demotions and predecessors."""

from collections.abc import Iterable
from typing import Any

from adapters.matrix.client import Json

MADE_FOR = "aiuto_regista.guest"
MODERATOR_LEVEL = 50
# From version 12, creators outrank everyone and are left out of the power levels.
VERSIONS_THAT_LIST_CREATORS = {str(version) for version in range(1, 12)}


class RoomState:
    def __init__(self, events: Iterable[Json] = ()) -> None:
        self.creator = ""
        self.members: dict[str, str] = {}
        """Display names by user id, for those who have joined or are invited."""
        self.joined: set[str] = set()
        self._departed: set[str] = set()
        self._settings: dict[str, Json] = {}
        self._emailed_invitations: set[str] = set()
        self.update(events)

    def update(self, events: Iterable[Json]) -> None:
        for event in events:
            key, kind, content = event.get("state_key"), event.get("type", ""), event.get("content", {})
            if key is None:
                continue
            if kind == "m.room.member":
                (self.joined.add if content.get("membership") == "join" else self.joined.discard)(key)
            if kind == "m.room.member" and content.get("membership") in ("join", "invite"):
                name = content.get("displayname")
                self.members[key] = name if name and isinstance(name, str) else localpart(key)
            elif kind == "m.room.member":
                self.members.pop(key, None)
                self._departed.add(key)
            elif kind == "m.room.third_party_invite":
                (self._emailed_invitations.add if content else self._emailed_invitations.discard)(key)
            elif not key:
                self._settings[kind] = content
                if kind == "m.room.create":
                    self.creator = event["sender"]

    @property
    def title(self) -> str:
        return self._text("name", "name") or self._text("canonical_alias", "alias")

    @property
    def successor(self) -> str:
        return self._text("tombstone", "replacement_room")

    @property
    def predecessor(self) -> str:
        previous = self._setting("create", "predecessor")
        return str(previous.get("room_id", "")) if isinstance(previous, dict) else ""

    @property
    def shows_its_past(self) -> bool:
        return self._text("history_visibility", "history_visibility") not in ("invited", "joined")

    @property
    def made_for(self) -> str:
        """The person for whom the bot opened the room."""
        return self._text("create", MADE_FOR)

    def has_seen(self, user: str) -> bool:
        return user in self.members or user in self._departed

    def name_of(self, user: str) -> str:
        return self.members.get(user) or localpart(user)

    def is_admin(self, user: str) -> bool:
        listed = (self._text("create", "room_version") or "1") in VERSIONS_THAT_LIST_CREATORS
        if not listed and user in (self.creator, *self._setting("create", "additional_creators", ())):
            return True
        default = self._setting("power_levels", "users_default", 0)
        return int(self._setting("power_levels", "users", {}).get(user, default)) >= MODERATOR_LEVEL

    def only_other_reader(self, bot: str) -> str | None:
        """The one person besides the bot who can read the room, if nobody else can or is invited to."""
        closed = (
            self._text("join_rules", "join_rule") in ("invite", "knock", "")
            and self._text("history_visibility", "history_visibility") != "world_readable"
            and not self._emailed_invitations
        )
        if not closed or len(self.members) != 2 or bot not in self.members:
            return None
        return next(member for member in self.members if member != bot)

    def _setting(self, kind: str, field: str, default: object = None) -> Any:
        return self._settings.get(f"m.room.{kind}", {}).get(field, default)

    def _text(self, kind: str, field: str) -> str:
        value = self._setting(kind, field)
        return value if isinstance(value, str) else ""


def localpart(user: str) -> str:
    return user.removeprefix("@").partition(":")[0]
