"""Pills and threads, in the shapes that the Element apps send."""

import pytest

from tests.adapters.matrix.player import body, replying_to

NAME = "Bruno De Luca"
SHAPES = {
    "Element Web": ("{name}: {words}", '<a href="{link}">{name}</a>: {words}'),
    "Element X": ("{name} {words}", '<a href="{link}">{name}</a> {words}'),
    "Markdown": ("[{user}]({link}) {words}", '<a href="{link}">{user}</a> {words}'),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_pill_calls_on_that_player_and_the_call_rings_them_alone(bot, ada, synapse, new_player, shape):
    bruno = new_player(NAME, synapse.register("bruno"))
    room = bot.room_with(ada, bruno)
    ada.ask(room, "!gm io")
    parts = {"name": NAME, "user": bruno.user_id, "link": f"https://matrix.to/#/{bruno.user_id}"}
    text, html = (form.format(words="tira Furtività 12", **parts) for form in SHAPES[shape])
    call = ada.ask(room, text, formatted_body=html, **{"m.mentions": {"user_ids": [bruno.user_id]}})["content"]
    assert (call["body"][0], call["msgtype"], call["m.mentions"]) == ("📣", "m.text", {"user_ids": [bruno.user_id]})
    roll = bruno.ask(room, "tiro")["content"]
    assert ("Furtività 12" in roll["body"], roll["msgtype"], roll["m.mentions"]) == (True, "m.notice", {})


def test_a_thread_is_about_the_roll_that_it_was_opened_on(bot, ada):
    room = bot.room_with(ada)
    root = ada.ask(room, "tiro Scassinare 14")["event_id"]
    ada.ask(room, "tiro Furtività 12")
    in_thread = replying_to(root, rel_type="m.thread", event_id=root, is_falling_back=True)
    assert "Scassinare 14 −2" in body(ada.ask(room, "era -2", **in_thread))
    ada.ask(room, "tiro Nuotare 10", **in_thread)
    assert "Nuotare 10 −1" in body(ada.ask(room, "era -1", **in_thread))
