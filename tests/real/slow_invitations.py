"""A Synapse module: a busy server, which stores an invitation some time after it has delivered it.

It acts while the server's folder has a file `slow`, which holds the seconds. The 403 is Synapse's own.
"""

from pathlib import Path

from synapse.api.errors import SynapseError


class SlowInvitations:
    def __init__(self, config, api):
        self._api = api
        self._refused_rooms = set()
        # The module API has no callback between delivering and storing.
        handler = api._hs.get_federation_handler()
        self._send_invite, handler.send_invite = handler.send_invite, self.send_invite
        self._make_join, handler.on_make_join_request = handler.on_make_join_request, self.make_join

    async def send_invite(self, destination, event, *rest):
        signed = await self._send_invite(destination, event, *rest)
        if Path("slow").exists():
            # Counted from the first refusal, so that a busy machine cannot make the join late enough to work.
            while event.room_id not in self._refused_rooms and Path("slow").exists():
                await self._api.sleep(0.01)
            await self._api.sleep(float(Path("slow").read_text()))
        return signed

    async def make_join(self, origin, room_id, user_id):
        try:
            return await self._make_join(origin, room_id, user_id)
        except SynapseError as error:
            with Path("refused_joins").open("a") as refusals:
                print(room_id, int(error.code), file=refusals)
            self._refused_rooms.add(room_id)
            raise
