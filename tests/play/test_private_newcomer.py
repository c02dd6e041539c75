"""A first sheet that is sent in private reaches the game that its player has been talking in."""

SHEET = "scheda Odo: FO 12, DE 11, IN 10, SA 11, Spada 13"


def test_it_is_at_the_table_of_the_group(gm, bruno):
    assert bruno.aside("ciao a tutti, sono nuovo").intent == "none"
    bruno.in_private(SHEET)
    said = bruno("tiro Spada", dice=[3, 3, 3])
    assert (said.facts["base"], said.facts["total"]) == (13, 9)
    assert "Odo" in gm("/schede").text


def test_it_stays_private_for_someone_who_was_never_heard_there(gm, bruno):
    bruno.in_private(SHEET)
    assert "Odo" not in gm("/schede").text


def test_a_group_without_a_gm_is_no_game(ada, bruno):
    bruno.aside("ciao a tutti")
    bruno.in_private(SHEET)
    assert "Odo" not in ada("/schede").text


def test_talk_from_before_the_groups_first_request_counts(table):
    bruno = table.player("Bruno")
    bruno.aside("ciao a tutti")
    gina = table.player("Gina")
    gina("/gm io")
    bruno.in_private(SHEET)
    assert "Odo" in gina("/schede").text


def test_one_that_stayed_private_is_fetched_by_its_name(gm, bruno):
    bruno.in_private(SHEET)
    bruno("/usa Odo")
    assert bruno("tiro Spada").facts["base"] == 13
