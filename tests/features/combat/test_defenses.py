import pytest

HIT, FAIL, PASS = [2, 2, 3], [6, 5, 5], [2, 2, 1]


def attacked(cast, who="Orco"):
    return cast.gm(f"/attacca {who} contro Mirtilla", dice=HIT)


@pytest.mark.parametrize(
    ("state", "words", "effective"),
    [
        ("", "/schiva", 9),
        ("", "/schiva arretrando", 12),
        ("", "/para arretrando", 11),
        ("", "/blocca", 9),
        ("stordita", "/para", 6),
        ("a terra", "/schiva", 6),
        ("in ginocchio", "/para", 8),
    ],
)
def test_a_defense(cast, state, words, effective):
    state and cast.gm(f"/stato Mirtilla {state}")
    attacked(cast)
    assert cast.ada(words, dice=PASS).facts["effective"] == effective


def test_each_further_parry_is_harder_until_ones_next_turn(cast):
    def parry():
        attacked(cast)
        return cast.ada("/para", dice=PASS).facts["effective"]

    assert [parry(), parry(), parry()] == [10, 6, 2]
    cast.pass_turns(4)
    assert parry() == 10


@pytest.mark.parametrize(
    ("before", "words", "cause"),
    [
        ("/attacca Troll attacco totale", "/schiva", "all_out"),
        ("/attacca Troll movimento e attacco", "/para", "parry_moving"),
        ("/attacca Troll movimento e attacco", "/schiva arretrando", "retreat_moving"),
        ("/stato in ginocchio", "/schiva arretrando", "retreat_state"),
        ("/stato sorpresa", "/schiva", "unaware"),
    ],
)
def test_a_defense_that_is_not_allowed_is_refused(cast, before, words, cause):
    cast.ada(before, dice=FAIL)
    attacked(cast)
    assert cast.ada(words).facts == {"cause": cause}


def test_one_block_and_a_retreat_from_one_foe_in_a_turn(cast):
    attacked(cast)
    cast.ada("/blocca arretrando", dice=PASS)
    attacked(cast, "Troll")
    assert [cast.ada(words).facts["cause"] for words in ("/blocca", "/schiva arretrando")] == ["blocked", "retreated"]


def test_bullets_are_only_dodged_and_a_shield_does_not_help(cast):
    cast.ada("/scheda: BD 2; vantaggi: Riflessi da Combattimento")
    attacked(cast)
    assert cast.ada("/schiva", dice=PASS).facts["effective"] == 12
    cast.bea("/attacca Mirtilla", dice=HIT)
    assert [cast.ada(words).facts["cause"] for words in ("/para", "/blocca")] == ["parry_missile", "block_bullet"]
    assert cast.ada("/schiva", dice=PASS).facts["effective"] == 10


def test_all_out_defense_gives_two_or_a_second_different_one(cast):
    cast.ada("/manovra difesa totale parata")
    attacked(cast)
    assert cast.ada("/para", dice=PASS).facts["effective"] == 12
    cast.pass_turns(4)
    cast.ada("/manovra difesa totale doppia")
    attacked(cast)
    assert cast.ada("/para", dice=FAIL).facts["awaits"] == "defense"
    assert cast.ada("/para").facts == {"cause": "tried"}
    assert cast.ada("/schiva", dice=FAIL).facts["awaits"] == "damage"


def test_buttons_alone_play_an_exchange_and_only_for_their_owner(cast):
    turn = cast.pass_turns(4)
    assert cast.bea.press(turn, "Orco").intent == "refused"
    attack = cast.ada.press(turn, "Orco", dice=HIT)
    assert cast.ada.press(attack, "Para").intent == "refused"
    parry = cast.gm.press(attack, "Para", dice=FAIL)
    assert cast.bea.press(parry, "Danni").intent == "refused"
    assert cast.ada.press(parry, "Danni", dice=[2]).facts["hp_change"] == -4
    assert cast.ada.press(parry, "Danni").facts == {"cause": "no_hit"}


def test_rolls_that_were_asked_for_ahead_are_made_until_the_fight_ends(cast):
    cast.gm("l'orco para sempre")
    said = cast.ada("attacco l'orco, e se passa i danni", dice=[*HIT, *FAIL, 2])
    assert (said.facts["hp_change"], said.facts["awaits"]) == (-4, None)
    cast.gm("/turni fine")
    cast.gm("/iniziativa")
    assert cast.ada("/attacca Orco", dice=HIT).facts["awaits"] == "defense"


def test_an_overheard_standing_order_is_only_a_plan(cast):
    assert cast.ada.aside("se mi attaccano schivo").intent == "none"


@pytest.mark.parametrize(("faces", "left"), [(FAIL, 9), (PASS, 13)])
def test_damage_that_is_rolled_early_waits_for_the_defense(cast, faces, left):
    cast.ada("/attacca Orco", dice=HIT)
    assert cast.ada("/danni", dice=[2]).facts["awaits"] == "defense"
    cast.gm("/para", dice=faces)
    assert cast.sheet("Orco")["hp"] == left


def test_the_group_reads_no_number_of_an_npc_and_the_gm_reads_them_all(cast):
    cast.gm("/imposta Orco: Ascia 47, PD 389, RD 3")
    said = [attacked(cast), cast.ada("/perche"), cast.ada("/para", dice=PASS), cast.ada("/attacca Orco", dice=HIT)]
    said += [
        cast.gm("/incassa"),
        wound := cast.ada("/danni", dice=[4]),
        cast.ada("/perche"),
        cast.ada("/combattimento"),
    ]
    assert not any(mark in each.text for each in said for mark in ("47", "389", "383", "RD"))
    assert "383/389" in wound.to("user:gina")
    assert "− RD 3" in cast.gm("/perche").to("user:gina")
