"""What the connection remembers never outlives a change, whoever makes it."""

from tests.support.table import Table


def test_a_change_by_another_process_is_seen_at_once(tmp_path):
    here, there = Table(tmp_path), Table(tmp_path)
    ada = here.player("Ada")
    ada("/scheda Ilde: DE 12, Furtività 12")
    assert ada("tiro Furtività").facts["effective"] == 12
    there.player("Ada")("/scheda Ilde: Furtività 14, Ukulele 9", id="elsewhere")
    assert ada("tiro Furtività").facts["effective"] == 14
    assert ada.aside("tiro Ukulele").facts["effective"] == 9


def test_a_new_skill_a_new_gm_and_an_undo_are_seen_by_the_next_message(tmp_path):
    table = Table(tmp_path)
    ada, gina = table.player("Ada"), table.player("Gina")
    ada("/scheda Ilde: DE 12")
    assert ada.aside("Ukulele -2").intent == "none"
    ada("/scheda Ilde: Ukulele 11")
    assert ada.aside("Ukulele -2").facts["effective"] == 9
    ada("/annulla")
    assert ada.aside("Ukulele -2").intent == "none"
    gina("/gm io")
    assert ada("/lingua en").intent == "refused"
