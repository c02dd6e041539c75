"""The resident memory of `regista serve` on both networks, as messages go by. Linux only.

One message in ten is a roll, since replies go out no faster than Telegram allows. One in fifty comes through an
encrypted Matrix room, since Synapse takes tens of milliseconds for each.
"""

import logging
import re
from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path

from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.processes import disk_folder
from benchmarks.round_trip import matrix_settings, room_with
from tests.adapters.matrix.player import Player
from tests.adapters.matrix.synapse import Synapse
from tests.adapters.telegram.stand_in import BotApi
from tests.support.serve import Serve

MESSAGES = 100_000
BATCH = 500
ON_MATRIX = 10
ROLL_EVERY = 10
MATRIX_PLAYERS = 4
FLAT_MEGABYTES = 5


def of_serve(sized):
    logging.getLogger("nio").setLevel(logging.ERROR)  # The players' clients warn at each first key exchange.
    batches = sized(MESSAGES) // BATCH
    with ExitStack() as stack:
        folder = Path(stack.enter_context(disk_folder()))
        synapse, api = stack.enter_context(Synapse(folder / "synapse")), stack.enter_context(BotApi())
        bot = synapse.register("regista")
        settings = {"telegram_token": api.token, "telegram_api_url": api.url, **matrix_settings(bot)}
        serve = Serve(folder, log_level="info", **settings).start()
        stack.callback(serve.kill)
        players = [stack.enter_context(closing(Player(synapse.register("ada"), "Ada"))) for _ in range(MATRIX_PLAYERS)]
        rooms = cycle([(player, room_with(player, bot, encrypted=True)) for player in players])
        groups = cycle([(api.user("Bruno"), api.group()) for _ in range(inputs.CHATS)])
        chatter, phrases = inputs.chatter(), inputs.phrases()
        readings = []
        for _ in range(batches):
            asked = []
            for user, group in islice(groups, (BATCH - ON_MATRIX) // ROLL_EVERY):
                for text in (*islice(chatter, ROLL_EVERY - 1), next(phrases)):
                    group.say(user, text)
                asked.append(group)
            player, room = next(rooms)
            for text in islice(chatter, ON_MATRIX - 1):
                player.say(room, text)
            player.ask(room, next(phrases))
            for group in asked:
                group.next()
            readings.append(_megabytes(serve.process.pid))
    early, halfway, last = readings[batches // 10], readings[(batches - 1) // 2], readings[-1]
    detail = f"{early:.0f} MB after a tenth, {halfway:.0f} MB after half"
    yield Figure(f"`serve` on both networks after {batches * BATCH:,} messages", last, " MB", 150, 100, detail)
    yield Figure("Its growth over the second half", last - halfway, " MB", FLAT_MEGABYTES)


def _megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
