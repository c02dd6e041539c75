"""Second thoughts in a fight: corrections, undo, and what the table is told of them."""

HIT, MISS = [2, 2, 3], [5, 5, 6]


def wound_the_orc(cast, die):
    cast.ada("/attacca Orco", dice=HIT)
    cast.gm("/incassa")
    return cast.ada("/danni", dice=[die])


def test_a_corrected_distance_changes_the_range_modifier_alone(cast):
    cast.pass_turns()
    assert cast.bea("sparo all'orco a 20 metri", dice=[3, 4, 4]).facts["effective"] == 9
    said = cast.bea("scusa, erano 7 metri, non 20")
    assert (said.facts["base"], said.facts["effective"], said.facts["awaits"]) == (15, 12, "defense")


def test_corrected_damage_takes_the_place_of_the_old(cast):
    assert wound_the_orc(cast, 1).facts["hp_change"] == -3
    cast.ada("no, erano 6 danni, non 4")
    assert cast.sheet("Orco")["hp"] == 13 - 6


def test_damage_is_not_corrected_on_an_attack(cast):
    cast.ada("/attacca Orco", dice=HIT)
    assert cast.gm("correggi: i danni erano 6", addressed=True).intent == "refused"


def test_the_gms_undo_takes_back_the_last_move_and_leaves_the_turn_with_its_shock(cast):
    cast.gm("/pd Elowen -3")
    cast.pass_turns()
    cast.bea("/attacca Orco", dice=MISS)
    assert cast.gm("/annulla").facts["undone"] == "roll"
    assert cast.bea("/attacca Orco", dice=MISS).facts["effective"] == 15 - 3


def test_a_turn_that_has_been_played_is_not_taken_back(cast):
    passed = cast.pass_turns()
    cast.bea("/attacca Orco", dice=MISS)
    assert cast.gm("/annulla", reply_to=passed.replies[0].id).intent == "refused"


def test_undoing_a_pass_says_whose_turn_it_is(cast):
    cast.pass_turns()
    assert "Tocca a Mirtilla" in cast.gm("/annulla").text


def test_the_owner_can_undo_anothers_healing(cast):
    cast.ada("/pd -5")
    assert cast.bea("curo Mirtilla di 1d+1", addressed=True, dice=[2]).facts["hp_change"] == 3
    assert cast.bea("/pd Mirtilla -1").intent == "refused"
    cast.ada("/annulla Mirtilla")
    assert cast.sheet("Mirtilla")["hp"] == 12 - 5
