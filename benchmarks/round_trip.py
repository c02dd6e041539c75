"""What `regista serve` adds to a bare echo bot's round trip through a real Synapse."""

import subprocess
import sys
import time
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from statistics import median

from assistant.limits import FLOOD_BURST
from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.processes import disk_folder
from tests.adapters.matrix.player import Player
from tests.adapters.matrix.synapse import Synapse
from tests.support.serve import Serve

TRIPS = 300
# Lets Synapse finish with one bot's answer before the other bot's turn is timed.
SETTLE_SECONDS = 0.05


def through_synapse(sized):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(disk_folder()))
        synapse = stack.enter_context(Synapse(folder / "synapse"))
        bot, echo = synapse.register("regista"), synapse.register("echo")
        stack.callback(Serve(folder, log_level="info", **matrix_settings(bot)).start().kill)
        peer = stack.enter_context(subprocess.Popen([sys.executable, Path(__file__).with_name("echo_bot.py"), *echo]))
        stack.callback(peer.kill)
        phrases = islice(inputs.phrases(), sized(TRIPS))
        pairs = []
        # A new player takes over before flood control would step in.
        while turn := list(islice(phrases, FLOOD_BURST - 2)):
            with closing(Player(synapse.register("ada"), "Ada")) as ada:
                rooms = [room_with(ada, account) for account in (bot, echo)]
                pairs += [[_trip(ada, room, phrase) for room in rooms] for phrase in turn]
    ours, theirs = (median(column) * 1e3 for column in zip(*pairs, strict=True))
    detail = f"{ours:.1f} ms against {theirs:.1f} ms; unencrypted rooms"
    yield Figure("Added to an echo bot's round trip, median", ours - theirs, " ms", 10, 3, detail)


def matrix_settings(account):
    return dict(zip(("matrix_homeserver", "matrix_user", "matrix_password"), account, strict=True))


def room_with(player, account, **options):
    """A room in which the bot has already answered once."""
    room = player.create_room(account.user_id, **options)
    player.wait_for_member(room, account.user_id)
    player.ask(room, "!r 3d6")
    return room


def _trip(player, room, phrase):
    time.sleep(SETTLE_SECONDS)
    began = time.perf_counter()
    player.ask(room, phrase)
    return time.perf_counter() - began
