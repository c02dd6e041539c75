"""Which of a room's events are news: none from before the bot joined, and all that a sync left out."""

import logging

from adapters.matrix.client import Client, Json, Refused

PAGE_EVENTS = 50
GAP_EVENTS = 2000

log = logging.getLogger(__name__)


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
        query = {"dir": "b", "from": before, "to": after, "limit": PAGE_EVENTS}
        try:
            page = await client.api("GET", "rooms", room_id, "messages", query=query)
        except Refused as error:
            log.warning("matrix: cannot read what was missed in %s: %s", room_id, error)
            break
        events += page["chunk"]
        before = "" if page.get("end") == before else page.get("end", "")
    return events[::-1]
