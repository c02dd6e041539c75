import pytest

HIT, MISS = [2, 2, 3], [6, 5, 5]


@pytest.mark.parametrize(
    ("words", "effective"),
    [
        ("", 14),
        ("attacco totale", 18),
        ("attacco totale +4", 18),
        ("attacco totale +3", 17),
        ("attacco totale forte", 14),
        ("movimento e attacco", 9),
        ("attacco ingannevole -4", 10),
        ("al collo -2 per il buio", 7),
        ("alla gamba -2", 12),
        ("con Spada 16", 16),
    ],
)
def test_a_melee_attack_counts_each_option_once(cast, words, effective):
    said = cast.ada(f"/attacca Orco {words}", dice=HIT)
    assert (said.facts["effective"], said.facts["against"]) == (effective, "Orco")


@pytest.mark.parametrize(("words", "effective"), [("colpo rapido", 8), ("attacco totale doppio", 14)])
def test_two_attacks_are_rolled_in_order_and_answered_one_at_a_time(cast, words, effective):
    said = cast.ada(f"/attacca Orco {words}", dice=[2, 2, 3] * 2)
    assert [each["effective"] for each in said.facts["rolls"]] == [effective] * 2
    assert [cast.gm("/schiva", dice=HIT).facts["awaits"] for _ in range(2)] == ["defense", None]


@pytest.mark.parametrize(
    ("words", "effective"),
    [
        ("Orco a 10 metri", 11),
        ("Troll a 10 metri", 12),
        ("Orco, 9 colpi", 17),
        ("Orco, attacco totale", 16),
        ("Orco, movimento e attacco", 10),
    ],
)
def test_a_shot(cast, words, effective):
    assert cast.bea(f"/attacca {words}", dice=MISS).facts["effective"] == effective


@pytest.mark.parametrize(
    ("who", "words", "cause"),
    [
        ("ada", "Orco agli organi vitali", "not_pointed"),
        ("ada", "Orco attacco ingannevole -6", "too_deceptive"),
        ("bea", "Orco a 600 metri", "out_of_range"),
        ("bea", "Orco, 11 colpi", "rate_of_fire"),
        ("bea", "Orco colpo rapido", "melee_only"),
        ("bea", "Mirtilla contro Orco", "not_yours"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(cast, who, words, cause):
    assert getattr(cast, who)(f"/attacca {words}").facts == {"cause": cause}


def test_only_the_gm_overrules(cast):
    cast.gm("/stato Mirtilla stordita")
    assert cast.ada("/attacca Orco concesso").facts == {"cause": "is_stunned"}
    assert cast.gm("/attacca Mirtilla contro Orco concesso", dice=HIT).facts["against"] == "Orco"


def test_a_shot_with_no_distance_says_so(cast):
    assert "senza malus di distanza" in cast.bea("/attacca Orco", dice=MISS).text


def test_aim_grows_for_three_turns_and_is_lost_on_a_defense(cast):
    cast.pass_turns()
    for _ in range(4):
        cast.bea("/manovra mira Orco")
        cast.pass_turns(4)
    assert cast.bea("/attacca Orco", dice=MISS).facts["effective"] == 21
    cast.pass_turns(4)
    cast.bea("/manovra mira Orco")
    cast.pass_turns()
    cast.gm("/attacca Elowen", dice=HIT)
    cast.bea("/schiva", dice=HIT)
    cast.pass_turns(3)
    assert cast.bea("/attacca Orco", dice=MISS).facts["effective"] == 15


@pytest.mark.parametrize(("turns", "effective"), [(4, 15), (8, 14)])
def test_evaluating_helps_only_in_the_very_next_turn(cast, turns, effective):
    cast.ada("/manovra valuta Orco")
    cast.pass_turns(turns)
    assert cast.ada("/attacca Orco", dice=MISS).facts["effective"] == effective


def test_a_feint_and_a_deceptive_attack_weaken_the_defense(cast):
    assert cast.ada("/manovra finta Orco", dice=[3, 3, 3, 4, 4, 3]).facts["effective"] == [14, 13]
    cast.pass_turns(4)
    cast.ada("/attacca Orco attacco ingannevole -2", dice=HIT)
    assert cast.gm("/para", dice=HIT).facts["effective"] == 9 - 3 - 1


def test_a_critical_hit_allows_no_defense_and_a_three_does_the_most_at_once(cast):
    assert cast.ada("/attacca Orco", dice=[1, 1, 2]).facts["awaits"] == "damage"
    assert cast.gm("/para").facts == {"cause": "critical"}
    assert cast.ada("/attacca Troll", dice=[1, 1, 1]).facts["hp_change"] == -6


def test_a_miss_by_one_at_the_neck_hits_the_torso(cast):
    assert cast.ada("/attacca Orco al collo", dice=[3, 3, 4]).facts["awaits"] == "defense"
    cast.gm("/incassa")
    assert cast.ada("/danni", dice=[3]).facts["hp_change"] == -6


def test_a_burst_hits_by_recoil_and_a_dodge_avoids_by_margin(cast):
    cast.bea("/attacca Orco, 5 colpi", dice=[3, 3, 4])
    assert "2 su 4" in cast.gm("/schiva", dice=[2, 2, 3]).text
    assert cast.bea("/danni", dice=[2, 2, 3, 3]).facts["hp_change"] == -6


def test_damage_is_halved_from_the_first_range_figure(cast):
    cast.bea("/attacca Orco a 100 metri", dice=[1, 2, 2])
    cast.gm("/incassa")
    assert cast.bea("/danni", dice=[5, 6]).facts["hp_change"] == -3


def test_with_no_weapon_named_it_asks_once_and_then_uses_the_last(cast):
    cast.ada("/scheda: Coltello 12 1d-1 da punta")
    asked = cast.ada.aside("attacco l'orco alla gamba")
    assert cast.ada.press(asked, "Coltello", dice=MISS).facts["effective"] == 10
    assert cast.ada("/attacca Orco", dice=MISS).facts["effective"] == 12


def test_an_overheard_attack_counts_only_on_ones_turn(cast):
    assert cast.bea.aside("sparo all'orco").intent == "none"
    cast.pass_turns()
    assert cast.bea.aside("sparo all'orco", dice=MISS).facts["against"] == "Orco"


def test_a_roll_with_no_target_stays_plain(cast):
    assert cast.ada("tiro Spada 14", dice=HIT).facts.keys() == {"base", "effective", "total", "outcome", "margin"}


def test_d20_attacks_meet_the_ac_and_keep_it_from_the_players(table, gm, bruno):
    bruno("/scheda Brando: Spadone +8/+3 2d6+4, Riflessi +2, CA 17, PF 30")
    gm("/png Ogre: Clava +8 2d8+5, CA 16, PF 11")
    said = bruno("/attacca Ogre con Spadone +8/+3", dice=[8, 12])
    assert [each["outcome"] for each in said.facts["rolls"]] == ["success", "failure"]
    assert "contro 16" not in said.text
    assert bruno("/danni", dice=[3, 4]).facts["hp_change"] == -11
    assert gm.in_private("/scheda Ogre").facts["states"] == ["unconscious"]
    assert bruno("riflessi CD 15, 3d6 danni, metà se passo", dice=[13, 3, 3, 3]).facts["hp_change"] == -4
