"""Which of a room's events are news: none from before the bot joined, and all that a sync left out."""

import nio

from adapters.matrix.client import Client, Json

PAGE_EVENTS = 100
GAP_EVENTS = 2000


def raw(events: list[nio.Event]) -> list[Json]:
    return [event.source for event in events]


def is_arrival(event: Json, user: str) -> bool:
    """A change of name or picture is a "join" too."""
    return (
        event.get("type") == "m.room.member"
        and event.get("state_key") == user
        and event["content"].get("membership") == "join"
        and event.get("unsigned", {}).get("prev_content", {}).get("membership") != "join"
    )


def since_arrival(events: list[Json], user: str) -> list[Json]:
    """From the user's latest arrival on, if it is among the events."""
    arrivals = [place for place, event in enumerate(events) if is_arrival(event, user)]
    return events[max(arrivals, default=0) :]


async def missed_events(client: Client, room_id: str, *, after: str, before: str) -> list[Json]:
    """The latest events between two tokens, oldest first."""
    events: list[Json] = []
    while before and len(events) < GAP_EVENTS and not any(is_arrival(event, client.user_id) for event in events):
        page = await client.room_messages(room_id, start=before, end=after, limit=PAGE_EVENTS)
        events += raw(page.chunk)
        before = "" if page.end in (None, before) else page.end
    return events[::-1]
