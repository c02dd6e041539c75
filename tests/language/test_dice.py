import pytest

from assistant.model.intent import OverLimit, Unclear
from assistant.model.requests import DiceRoll, SuccessRoll
from tests.language.reading import notation, overheard, read


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("3d", "3d6"),
        ("2D+1", "2d6+1"),
        ("d%", "1d%"),
        ("4dF", "4dF"),
        ("4d6k3", "4d6 keep_highest3"),
        ("4d6d1", "4d6 drop_lowest1"),
        ("2d20kl1", "2d20 keep_lowest1"),
        ("2d6r1", "2d6 reroll1"),
        ("2d6ro<3", "2d6 reroll_once<3"),
        ("3d6e6", "3d6 explode6"),
        ("3d6!", "3d6 explode"),
        ("3d6!+2", "3d6 explode+2"),
        ("tiro 3d6!", "3d6"),
        ("4d6mi2", "4d6 minimum2"),
        ("6#3d6", "6#3d6"),
        ("(1d6 – 8)/2", "(1d6-8)/2"),
        ("2d6x2×2", "2d6x2x2"),
        ("2*-1d4", "2*(-1d4)"),
        ("1d8[fuoco]+2d6[freddo] # palla", "1d8[fuoco]+2d6[freddo]"),
        ("tiro 3d6 e 6", None),
        ("tiro 2 d 6 + 3", "2d6+3"),
        ("tiro due di otto più quattro", "2d8+4"),
        ("tiro due dadi, quelli a otto facce", "2d8"),
        ("roll five ordinary six-sided dice", "5d6"),
        ("roll percentile dice", "1d%"),
        ("tiro 2 dodici/d6", None),
        ("tiro 3d6 sei volte", "6#3d6"),
        ("tiro 4d6 e tengo i 3 più alti", "4d6 keep_highest3"),
        ("roll 2d6, reroll ones", "2d6 reroll1"),
        ("tiro d20+3 con svantaggio", "2d20 keep_lowest1+3"),
        ("tiro d20 con vantaggio e svantaggio", "1d20"),
        ("tiro 2d6 per 10", "2d6x10"),
        ("tiro 2d6 per 3 goblin", "2d6"),
        ("tiro 2d6+3 danni x2", "(2d6+3)x2"),
        ("torno tra 5, intanto tiro 2d4", "2d4"),
        ("metto via il d20, tiro 2d6", "2d6"),
    ],
)
def test_notation_and_dice_in_words(text, meaning):
    intent = overheard(text)
    assert (notation(intent) if isinstance(intent, DiceRoll) else None) == meaning


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("tiro 2d6 +", Unclear("notation", "2d6 +")),
        ("tiro 1d8+FO", Unclear("notation", "1d8+FO")),
        ("4d6zz2", Unclear("notation", "4d6zz2")),
        ("2d6*1,5", Unclear("fraction", "1,5")),
        ("tiro 3d6 con vantaggio", Unclear("dice_words", "3d6 con vantaggio")),
        ("1d6+99999999999999999999", OverLimit("number")),
        ("4d6k99999999999999999999", OverLimit("number")),
        ("(" * 51 + "d6" + ")" * 51, OverLimit("brackets")),
        ("tiro d6, " * 11, OverLimit("rolls")),
        ("d6 " + "a" * 4096, OverLimit("message_length")),
        ("d6\x00", OverLimit("control_characters")),
    ],
)
def test_notation_that_cannot_be_rolled_says_why(text, doubt):
    assert read(text) == doubt


@pytest.mark.parametrize(
    ("text", "modifier", "target", "edge"),
    [
        ("d20+5 vs 15", 5, 15, None),
        ("d20+5 > 15", 5, 16, None),
        ("tiro d20+5 -2 copertura contro CD 15 di Furtività", 3, 15, None),
        ("TS su Tempra +4 CD 15", 4, 15, None),
        ("tiro Atletica 5, CD 12", 5, 12, None),
        ("2d20kh1+3 vs 12", 3, 12, "advantage"),
        ("roll d20+5 with disadvantage against DC 12", 5, 12, "disadvantage"),
        ("tiro iniziativa +3", 3, None, None),
    ],
)
def test_d20_checks(text, modifier, target, edge):
    check = overheard(text)
    assert (check.modifier, check.target, check.edge) == (modifier, target, edge)


def test_other_dice_are_judged_only_against_a_stated_comparison():
    assert (read("3d6>=12").goal, read("3d6>=12").comparison) == (12, ">=")
    assert (read("d100 contro 45").goal, read("d100 contro 45").label) == (None, "contro 45")


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("tiro Spada 14, se colpisco 2d+1", [(SuccessRoll, None), (DiceRoll, "success")]),
        ("Spada 14, se colpisco tiro 2d+1", [(SuccessRoll, None), (DiceRoll, "success")]),
        ("tiro Spada 14, danni 2d+1", [(SuccessRoll, None), (DiceRoll, "success")]),
        ("roll Dodge 9, if I fail HT 11", [(SuccessRoll, None), (SuccessRoll, "failure")]),
        ("tiro Furtività 12 e Percezione 11 -1", [(SuccessRoll, None), (SuccessRoll, None)]),
        ("tiro Furtività 12 due volte", [(SuccessRoll, None), (SuccessRoll, None)]),
        ("tiro 1d8 per me e 1d6 per lui", [(DiceRoll, None), (DiceRoll, None)]),
    ],
)
def test_several_rolls_keep_their_order_and_conditions(text, steps):
    assert [(type(step.request), step.only_if) for step in overheard(text).steps] == steps
