"""What the table is told as a fight goes on, and what it is not."""

HIT = [2, 2, 3]


def test_a_major_wound_is_announced_while_a_second_blow_waits(cast):
    cast.ada("/attacca Orco attacco totale doppio", dice=HIT * 2)
    cast.gm("/incassa")
    assert "Ferita grave" in cast.ada("/danni", dice=[6]).text


def test_a_dropped_knockdown_roll_is_named(cast):
    cast.ada("subisco 7 danni")
    assert "⚠️" in cast.pass_turns().text


def test_the_overview_shows_shock_until_its_turn_has_passed(cast):
    cast.gm("/pd Elowen -3")
    shown = []
    for _ in range(3):
        shown.append("shock −3" in cast.ada("/combattimento").text)
        cast.pass_turns()
    assert shown == [True, True, False]


def test_whoever_leaves_is_named_and_so_is_the_next(cast):
    cast.pass_turns(2)
    text = cast.gm("l'orco si arrende").text
    assert "Fuori dallo scontro: Orco" in text
    assert "tocca a Troll" in text


def test_naming_the_next_passes_the_turn(cast):
    assert cast.ada.aside("fatto, tocca al Troll").intent == "none"
    assert cast.ada("fatto, tocca al Troll").intent in ("unknown", "clarify")
    assert cast.ada.aside("fatto, tocca a Elowen").facts["current"] == "Elowen"


def test_a_plain_roll_keeps_the_level_of_an_npc_in_a_fight(cast):
    said = cast.gm("/tira Ascia per Orco", dice=HIT)
    assert said.facts["outcome"] == "success"
    assert "13" not in said.text


def test_first_aid_takes_a_stated_tech_level(cast):
    cast.bea("/pd -6")
    assert cast.ada("Pronto Soccorso su Elowen a LT 8", addressed=True, dice=[*HIT, 4]).facts["hp_change"] == 4


def test_a_sword_does_not_shoot(cast):
    assert cast.ada("sparo all'orco a 20 metri", addressed=True).intent == "refused"


def test_blows_that_nobody_answers_do_not_pile_up(cast):
    said = [cast.ada("/attacca Troll", dice=[3, 4, 4]) for _ in range(25)][-1]
    assert "19" in said.text
