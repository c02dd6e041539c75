"""SIGKILL under load: every request is rolled once, and the roll is shown everywhere."""

import itertools
import random
import re
import time

from tests.adapters.matrix.player import body

KILLS = 6


def rolls_by_request(texts):
    """Each request adds a number of its own to a million-sided die, so a second roll of it would read otherwise."""
    found = {}
    for text in texts:
        if request := re.search(r"1d1000000 ?\+ ?(\d+)", text):
            found.setdefault(int(request[1]), []).append(text[request.end() :])
    return found


def test_every_roll_is_accounted_for_after_repeated_kills(bot, telegram, bridge, new_player):
    chance, numbers = random.Random(6), itertools.count(1)
    players = [new_player(f"Giocatore{number}") for number in range(2)]
    rooms = [(bridge.bruno, bridge.room), *((player, bot.room_with(player, encrypted=True)) for player in players)]
    groups = [(bridge.ada, bridge.group), *((telegram.user("Carla"), telegram.group()) for _ in range(4))]
    asked = {place: [] for place in [room for _, room in rooms] + [group for _, group in groups]}

    def request(place):
        asked[place].append(next(numbers))
        return f"1d1000000+{asked[place][-1]}"

    def everyone_rolls(*, linked):
        for player, room in rooms[not linked :]:
            player.say(room, request(room))
        for user, group in groups[not linked :]:
            group.say(user, request(group))

    for kill in range(KILLS):
        everyone_rolls(linked=kill % 2 == 0)
        time.sleep(chance.uniform(0, 0.03))  # Only so that the kills fall at different points.
        bot.kill()
        everyone_rolls(linked=False)
        bot.start()
        bot.wait_for_log("matrix chat")
    asked[bridge.room] = asked[bridge.group] = asked[bridge.room] + asked[bridge.group]

    shown = {}
    for user, group in groups:
        telegram.wait_for(lambda group=group: len(_in_group(group)) == len(asked[group]), "every roll")
        bridge.in_group("1d4", user, group)
        shown[group] = _in_group(group)
        assert all(len(set(repeats)) == 1 for repeats in shown[group].values()), "at worst, the same text again"
    for player, room in rooms:
        player.ask(room, "1d4")
        shown[room] = rolls_by_request(map(body, player.messages(room, bot.user_id)))
        assert all(len(repeats) == 1 for repeats in shown[room].values()), "exactly once"

    for place, requests in asked.items():
        linked = place in (bridge.room, bridge.group)
        assert sorted(shown[place]) == sorted(requests) if linked else list(shown[place]) == requests
    assert all(shown[bridge.room][number][0] == shown[bridge.group][number][0] for number in asked[bridge.room])


def _in_group(group):
    return rolls_by_request(sent.text for sent in group.sent)
