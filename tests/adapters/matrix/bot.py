"""`regista serve` with a Matrix account of its own, reaching Synapse through a Proxy."""

import json

from tests.adapters.matrix.proxy import Proxy
from tests.support.serve import Serve


class Bot(Serve):
    def __init__(self, home, synapse, account=None, **settings):
        self.account = account or synapse.register("regista")
        self.user_id = self.account.user_id
        self.proxy = Proxy(synapse)
        self._synapse = synapse
        login = {"matrix_user": self.user_id, "matrix_password": self.account.password}
        super().__init__(home, **{"matrix_homeserver": self.proxy.url} | login | settings)

    def __enter__(self):
        self.proxy.__enter__()
        return super().__enter__()

    def __exit__(self, *error):
        super().__exit__(*error)
        self.proxy.__exit__(*error)

    @property
    def identity(self):
        (kept,) = self.data_dir.glob("matrix/*.json")
        return json.loads(kept.read_bytes())

    def api(self, method, path, token=None):
        """A call as the bot's own account."""
        headers = {"Authorization": f"Bearer {token or self.identity['token']}"}
        return (
            self._synapse.http.request(method, f"/_matrix/client/v3{path}", headers=headers).raise_for_status().json()
        )

    def devices(self, player):
        """Their keys, as the player is shown them."""
        return player.api("POST", "/keys/query", {"device_keys": {self.user_id: []}})["device_keys"][self.user_id]

    def room_with(self, host, *guests, **options):
        """A new room of the host's, returned once all are in and the bot has said hello."""
        room = host.create_room(*(guest.user_id for guest in guests), **options)
        for guest in guests:
            guest.join(room)
        host.invite(room, self.user_id)
        for player in (host, *guests):
            self.wait_for_greeting(player, room)
        return room

    def direct_room(self, player, **options):
        room = player.create_room(self.user_id, is_direct=True, **options)
        self.wait_for_greeting(player, room)
        return room

    def wait_for_greeting(self, player, room):
        player.wait(lambda: player.messages(room, self.user_id), "the bot's greeting")

    def ignores(self, player, room, *event_ids):
        """A room is answered in order, so a later answer shows that no earlier one is coming."""
        player.ask(room, "1d6")
        return not any(player.answers(room, event_id) for event_id in event_ids)
