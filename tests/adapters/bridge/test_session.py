"""One table across a Telegram group and an encrypted Matrix room."""

from tests.adapters.bridge.bridge import Bridge, command_in, dice_in
from tests.adapters.matrix.player import body


def test_both_chats_are_told_of_the_link_and_its_code_works_once(bot, bridge):
    assert bridge.link_command.startswith("!collega ")
    assert "Osteria" in bridge.link_answer
    assert "Osteria" in bridge.group_reads("Taverna")
    third = bot.room_with(bridge.bruno)
    assert "Osteria" not in body(bridge.bruno.ask(third, bridge.link_command))


def test_a_roll_is_made_once_and_shown_everywhere_in_each_language(bridge):
    bridge.in_group("/lingua it")
    bridge.in_room("!language en")
    italian = bridge.in_group("tiro Scassinare 9 al buio -5")
    english = bridge.room_reads("(al buio)")
    assert dice_in(italian) == dice_in(english) != []
    assert "probabilità 1,9%" in italian
    assert all(part in english for part in ("Ada", "1.9% chance", "Telegram"))

    english = bridge.in_room("roll Climbing 12 in the rain -2")
    italian = bridge.group_reads("(in the rain)")
    assert dice_in(italian) == dice_in(english) != []
    assert all(part in italian for part in ("Bruno", "probabilità 50", "Matrix"))


def test_a_contest_has_a_side_on_each_network(bridge):
    bridge.in_room("scheda Gorm: FO 13, DE 10")
    bridge.in_group("scheda Mirtilla: FO 11, DE 13")
    bridge.in_group("sfido Gorm a FO")
    bridge.room_reads("accetto")
    contest = bridge.in_room("accetto")
    assert all(part in contest for part in ("Mirtilla", "Gorm", "FO 11", "FO 13"))
    rolled = dice_in(contest)
    assert len(rolled) >= 2
    assert dice_in(bridge.group_reads(rolled[0])) == rolled


def test_a_private_code_joins_two_accounts_and_an_equal_name_does_not(bot, telegram, new_player):
    ada = new_player("Ada")
    bridge = Bridge(bot, telegram, ada)
    bridge.in_group("scheda Mirtilla: DE 13, Scassinare 14")
    assert not dice_in(bridge.in_room("tiro Scassinare"))

    command = command_in(bridge.in_group("/unisci", chat=telegram.private(bridge.ada)), "unisci")
    ada.ask(bot.direct_room(ada, encrypted=True), command)
    assert ada.user_id[1:] in bridge.group_reads("sei tu?", telegram.private(bridge.ada))
    bridge.in_group("/unisci conferma", chat=telegram.private(bridge.ada))
    roll = bridge.in_room("tiro Scassinare")
    assert "Mirtilla" in roll
    assert "Scassinare 14" in roll


def test_talk_is_relayed_only_on_request_and_never_loops_through_another_bridge(bot, telegram, bruno, new_player):
    other_in_room, other_in_group = new_player("Ponte"), telegram.user("Ponte")
    bridge = Bridge(bot, telegram, bruno, other_in_room)
    bridge.group.say(bridge.ada, "prima del ponte")
    bridge.in_group("/opzioni inoltro on")

    bridge.group.say(bridge.ada, "entro nella cripta")
    relayed_to_room = bridge.room_reads("entro nella cripta")
    bruno.say(bridge.room, "ti seguo con la torcia")
    relayed_to_group = bridge.group_reads("ti seguo con la torcia")
    roll = bridge.in_room("tiro Scassinare 9")
    roll_copy = bridge.group_reads(dice_in(roll)[0])

    # The other bridge carries across all that the bot has said, bare or under a name of its own.
    for prefix in ("", "<Regista> "):
        for text in (relayed_to_room, roll):
            bridge.group.say(other_in_group, prefix + text)
        for text in (relayed_to_group, roll_copy):
            other_in_room.say(bridge.room, prefix + text)
    bridge.group.say(bridge.ada, "fine da Telegram")
    bruno.say(bridge.room, "fine da Matrix")
    bridge.room_reads("fine da Telegram")
    bridge.group_reads("fine da Matrix")

    in_room, in_group = "\n".join(bridge.all_in_room()), "\n".join(bridge.all_in_group())
    assert [in_room.count(text) for text in ("prima del ponte", "nella cripta", "torcia")] == [0, 1, 0]
    assert [in_group.count(text) for text in ("nella cripta", "torcia")] == [0, 1]
    assert dice_in(in_room) == dice_in(in_group) == dice_in(roll)


def test_a_secret_reaches_the_gm_alone_until_it_is_revealed(bot, bridge):
    gm = bridge.bruno
    bridge.in_group("scheda Mirtilla: IN 12, Percezione 13")
    bridge.in_room("sono il GM")
    bridge.in_room("tiro segreto Percezione per Mirtilla")
    direct = gm.wait_for_invite()
    gm.join(direct)
    secret = dice_in(body(gm.wait_for_text(direct, "Percezione 13", bot.user_id)))
    assert secret

    for command in ("storico", "perche", "segreti", "rivela"):
        bridge.in_group(f"/{command}")
        bridge.in_group(f"/{command}", chat=bridge.telegram.private(bridge.ada))
    bridge.in_room("!storico")
    seen = [sent.text for sent in bridge.telegram.private(bridge.ada).sent] + bridge.all_in_group()
    assert not any(dice_in(text) or "allimento" in text or "uccesso" in text for text in seen + bridge.all_in_room())

    assert dice_in(bridge.in_room("!rivela")) == secret
    assert "Mirtilla" in bridge.group_reads(secret[0])
