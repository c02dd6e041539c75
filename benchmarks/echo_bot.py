"""The peer of the round trip: the least that a matrix-nio bot can do. Arguments: homeserver, user id, password."""

import asyncio
import sys

import nio


async def main(homeserver, user_id, password):
    client = nio.AsyncClient(homeserver, user_id)

    async def join(room, _event):
        await client.join(room.room_id)

    async def echo(room, event):
        if event.sender != user_id:
            answered = {"m.in_reply_to": {"event_id": event.event_id}}
            content = {"msgtype": "m.notice", "body": event.body, "m.relates_to": answered}
            await client.room_send(room.room_id, "m.room.message", content)

    client.add_event_callback(join, nio.InviteMemberEvent)
    client.add_event_callback(echo, nio.RoomMessageText)
    await client.login(password)
    await client.sync_forever(timeout=30_000)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
