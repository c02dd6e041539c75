"""The turn order keeps up with a table that does not pass turns by the book."""

import pytest

MISS = [6, 5, 5]


@pytest.fixture(autouse=True)
def fight(gm, ada, bea):
    """Mirtilla, Grog, then the Goblin."""
    ada("/scheda Mirtilla: Pistola 13 2d penetrante, precisione 2, cadenza 3, rinculo 2; Spada 13 1d taglio")
    gm("/png Goblin: FO 9, DE 10, IN 9, SA 10, Lancia 11 1d punta")
    assert gm("/iniziativa").facts["order"] == ["Mirtilla", "Grog", "Goblin"]


def acting(gm):
    facts = gm("/turni").facts
    return facts["current"], facts["round"]


def test_the_turn_passes_when_it_was_played_and_the_next_fighter_acts(gm, ada, bea):
    assert bea.aside("attacco il goblin").intent == "none"
    ada("attacco il goblin con la spada", dice=MISS)
    assert "Ora tocca a Goblin" in bea.aside("attacco il goblin", dice=MISS).text
    gm.aside("il goblin attacca Mirtilla", dice=MISS)
    assert ada.aside("prendo la mira sul goblin").text.startswith("▶️ Round 2")
    assert acting(gm) == ("Mirtilla", 2)


def test_a_blow_that_waits_stays_due_for_a_round(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=[3, 3, 3])
    bea.aside("attacco il goblin", dice=MISS)
    assert acting(gm) == ("Grog", 1)
    gm.aside("il goblin attacca Grog", dice=MISS)
    assert gm("/attesa").facts["who"] == ["Goblin", "Mirtilla"]
    ada.aside("attacco il goblin", dice=MISS)
    assert gm("/attesa").facts["who"] == ["Grog"]


def test_the_newest_blow_is_answered_before_one_from_an_earlier_turn(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=[3, 3, 3])
    bea.aside("attacco il goblin", dice=[3, 3, 3])
    assert "Grog può tirare i danni" in gm.aside("schiva", dice=MISS).text


def test_a_turn_that_is_played_in_story_lets_the_next_fighter_act(gm, ada, bea):
    assert ada.aside("mi nascondo sotto il tavolo").intent == "none"
    assert bea.aside("attacco il goblin", dice=MISS).facts["against"] == "Goblin"
    assert acting(gm) == ("Grog", 1)


def test_an_npc_that_acts_early_leaves_the_turn_to_whoever_was_next(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=MISS)
    gm.aside("il goblin attacca Grog", dice=MISS)
    bea.aside("attacco il goblin", dice=MISS)
    assert acting(gm) == ("Grog", 1)


@pytest.mark.parametrize(("words", "following"), [("passo", "Goblin"), ("ho finito", "Goblin"), ("prossimo", "Grog")])
def test_whoever_is_next_can_take_the_turn_or_end_it(gm, ada, bea, words, following):
    assert bea.aside(words).intent in ("none", "refused")
    ada("attacco il goblin con la spada", dice=MISS)
    bea.aside(words)
    assert acting(gm) == (following, 1)


def test_a_new_round_is_not_passed_twice(gm, ada):
    gm.aside("round 2")
    gm.aside("round 2")
    gm.aside("nuovo round")
    assert acting(gm) == ("Mirtilla", 2)


def test_undoing_the_act_gives_the_turn_back(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=MISS)
    bea("attacco il goblin", dice=MISS)
    assert bea("/annulla").facts["undone"] == "roll"
    assert acting(gm) == ("Mirtilla", 1)


def test_a_maneuver_can_end_the_turn(gm, ada):
    ada.aside("difesa totale, fine turno")
    assert acting(gm) == ("Grog", 1)


def test_the_gm_gives_the_turn_to_anyone_and_a_player_only_to_the_next(gm, ada):
    ada("tocca al Goblin")
    assert acting(gm) == ("Mirtilla", 1)
    gm.aside("tocca al goblin")
    assert acting(gm) == ("Goblin", 1)
    gm.aside("ok Bea tocca a te")
    assert acting(gm) == ("Grog", 2)


def test_foes_join_by_the_number_and_leave_together(gm):
    added = gm("aggiungi 2 goblin all'iniziativa")
    assert added.facts["order"] == ["Mirtilla", "Grog", "Goblin 1", "Goblin 2", "Goblin 3"]
    assert gm("togli i tre goblin dal combattimento").facts["order"] == ["Mirtilla", "Grog"]


def test_the_npc_that_is_named_attacks_whoever_acts(gm):
    gm("/png Grumak: FO 14, DE 15, IN 9, SA 14, Ascia 13 2d taglio")
    gm("/iniziativa")
    assert "Goblin → Mirtilla" in gm.aside("il goblin attacca Mirtilla", dice=MISS).text
    assert "Goblin → Mirtilla" in gm("il goblin attacca Mirtilla").text


def test_three_shots_are_one_burst(ada):
    said = ada("sparo tre volte al goblin con la pistola", dice=[3, 3, 3])
    assert ("rolls" in said.facts, "3 su 3" in said.text) == (False, True)


def test_a_part_that_is_aimed_at_is_never_dropped(bea, gm):
    gm("/prossimo")
    assert bea.aside("attacco totale sul goblin, +4, miro al collo", dice=MISS).facts["effective"] == 12


def test_the_fallen_are_marked_and_not_waited_for(gm):
    gm("/stato Mirtilla senza sensi")
    assert gm("/attesa").facts["who"] == ["Grog"]
    gm("/prossimo")
    assert "💤 Mirtilla" in gm("/turni").text


def test_the_two_who_are_there_are_not_two_more(gm):
    gm("aggiungi un altro goblin all'iniziativa")
    assert gm("i due goblin sono svenuti, toglili dal combattimento").facts["order"] == ["Mirtilla", "Grog"]


def test_a_hidden_band_is_recalled_to_the_gm_and_joins_by_its_kind(gm):
    gm("/turni fine")
    gm("/elimina scheda Goblin")
    gm.in_private("2 soldati: FO 11, DE 9, IN 10, SA 10")
    started = gm.aside("iniziativa")
    assert ("Soldato" in started.text, "Soldato 1, Soldato 2" in started.to("user:gina")) == (False, True)
    assert gm("aggiungi entrambi i soldati al combattimento").facts["order"][2:] == ["Soldato 1", "Soldato 2"]


def test_a_band_that_the_gm_speaks_of_is_in_play(gm):
    gm.in_private("2 soldati: FO 11, DE 9, IN 10, SA 10")
    gm.aside("dalla porta sbucano i soldati, sciabole in mano")
    assert "Soldato 2" in gm("/iniziativa").facts["order"]


def test_passing_the_turn_says_whose_damage_was_dropped(gm, ada):
    ada("attacco il goblin con la spada", dice=[3, 3, 3])
    gm("/incassa")
    assert "in sospeso il colpo di Mirtilla" in gm("/prossimo").text


def test_next_passes_over_an_npc_whose_turn_was_told_as_a_story(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=MISS)
    bea("difesa totale")
    assert gm.aside("Il goblin si rintana dietro la botte e sibila").intent == "none"
    assert gm("prossimo").facts["current"] == "Mirtilla"


def test_keeping_the_books_is_nobodys_turn(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=MISS)
    bea("/pd -1")
    assert gm("prossimo").facts["current"] == "Grog"


def test_when_the_last_foe_falls_the_gm_can_end_the_fight_with_a_tap(gm, ada, bea):
    ada("attacco il goblin con la spada", dice=[3, 3, 3])
    gm("/schiva Goblin", dice=MISS)
    gm("/stato Goblin svenuto")
    said = ada("danni", dice=[1])
    assert "Nessun avversario è più in piedi" in said.text
    [end] = [each.text for each in said.replies[0].buttons if "🏁" in each.label]
    assert gm(end).facts["event"] == "end"


def test_a_fighter_at_zero_who_simply_attacks_is_asked_to_stay_awake(gm, ada, bea):
    gm("/pd Goblin -9")
    gm("/resisti Goblin", dice=[1, 1, 2])
    ada("attacco il goblin con la spada", dice=MISS)
    bea.aside("attacco il goblin", dice=MISS)
    assert gm.aside("il goblin attacca Grog", dice=MISS).facts["awaits"] == "consciousness"
