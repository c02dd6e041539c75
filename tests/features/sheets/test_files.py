"""Attached files: GCS characters and our own export."""

import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import File, limits
from assistant.model.sheet import Item, Sheet, Trait, Weapon
from assistant.rules.encumbrance import encumbered_move, encumbrance_level
from assistant.rules.strength import basic_lift
from tests.support.table import Table

SHARED = Path(__file__).parents[4] / "shared" / "gcs"
DERIVED = "so I derived them"
LEFT_OUT = "Left out, for lack of a level: "


def attributes(**values):
    return [{"attr_id": key, "calc": {"value": value}} for key, value in values.items()]


def pool(key, value, current):
    return {"attr_id": key, "calc": {"value": value, "current": current}}


def skill(name, level, **fields):
    return {"id": "s1", "name": name, "calc": {"level": level}, **fields}


def nives(**changes):
    """Metric and Italian, at light encumbrance: 15.5 kg against a Basic Lift of 12."""
    sword = {"usage": "Fendente", "calc": {"level": 13, "damage": "1d+2 cut", "parry": "9U", "block": "No"}}
    return {
        "version": 5,
        "profile": {"name": "Nives d'Altavilla"},
        "attributes": [*attributes(st=11, dx=12, basic_speed=5.75, fright_check=13, mana=3), pool("hp", 11, 8)],
        "skills": [
            {"id": "S1", "name": "Da ladra", "children": [skill("Furtività", 12, encumbrance_penalty_multiplier=1)]},
            {"id": "S2", "name": "Vuoto"},
            skill("Nuotare", 9, encumbrance_penalty_multiplier=2),
            skill("Guidare", 11, specialization="@Mezzo@", replacements={"Mezzo": "Carro"}),
            skill("Passo felpato", 13, default={"name": {"qualifier": "Furtività"}}),
            {"id": "s2", "name": "Araldica"},
        ],
        "spells": [skill("Luce", 14)],
        "equipment": [
            {"description": "Spada", "equipped": True, "calc": {"extended_weight": "1,5 kg"}, "weapons": [sword]},
            {"description": "Zaino", "calc": {"extended_weight": "14,000 g"}},
        ],
        "other_equipment": [{"description": "Carro", "calc": {"extended_weight": "300 kg"}}],
        "calc": {"basic_lift": "12 kg", "thrust": "1d-1", "swing": "1d+1", "dodge": [8, 7, 6, 5, 4]},
    } | changes


NIVES = Sheet(
    "Nives d'Altavilla",
    attributes={"st": 11, "dx": 12, "basic_speed": 5.75, "fright": 13, "hp": 11, "basic_lift": 12, "dodge": 8},
    traits=(
        Trait("Furtività", "stealth", 13, encumbrance_factor=1),
        Trait("Nuotare", "swimming", 11, encumbrance_factor=2),
        Trait("Guidare", "driving", 11, "Carro", encumbrance_factor=0),
        Trait("Passo felpato", "passo felpato", 14, encumbrance_factor=1),
        Trait("Luce", "luce", 14, kind="spell", encumbrance_factor=0),
    ),
    weapons=(Weapon("Spada", "Fendente", 13, "1d+2 cut", parry=9, parry_kind="U"),),
    thrust="1d-1",
    swing="1d+1",
    hp_lost=3,
    load=15.5,
    items=(Item("Spada", 1, 1.5, is_imported=True), Item("Zaino", 1, 14, is_imported=True)),
)


def as_file(document):
    return File("eroina.gcs", document if isinstance(document, bytes) else json.dumps(document).encode())


def send(document, text="/import"):
    """The GM of a new table, and the answer to their file."""
    gm = Table().player("Ada", lang="en")
    gm("/gm me")
    return gm, gm(text, file=as_file(document))


def stored(gm):
    """The players' sheets, or the NPCs' if there are no others."""
    file = next(file for reply in gm("/export sheets").replies for file in reply.files)
    return msgspec.convert(json.loads(file.data)["sheets"], tuple[Sheet, ...])


def imported(document):
    return stored(send(document)[0])


def left_out(said):
    return said.text.partition(LEFT_OUT)[2].partition("\n")[0]


def export(*sheets, **changes):
    return {"format": "aiuto-regista", "version": 1, "sheets": msgspec.to_builtins(sheets)} | changes


def test_a_gcs_character_is_stored_without_its_encumbrance_penalty():
    gm, said = send(nives())
    assert (stored(gm), left_out(said)) == ((NIVES,), "Araldica")
    assert DERIVED not in said.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_character(encoding):
    saved = json.dumps(nives(), indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert imported(saved) == (NIVES,)


def test_an_early_file_has_its_load_added_up_and_says_that_values_are_derived():
    bag = {"weight": "2 lb", "children": [{"weight": "8 oz", "quantity": 4}]}
    _, said = send(nives(calc=None, equipment=[bag], profile={}))
    assert (said.facts["load"], said.facts["name"]) == (2, "eroina")
    assert DERIVED in said.text


def test_a_dodge_that_gcs_halved_for_wounds_is_stored_whole():
    wounded = nives(attributes=[*attributes(basic_speed=6.5), pool("hp", 12, 2)], calc={"dodge": [5], "dodge_bonus": 1})
    assert imported(wounded)[0].attributes["dodge"] == 10


def test_our_export_imports_again():
    brando = Sheet("Brando", "d20", {"hp": 22}, (Trait("Riflessi", "reflex", -1, kind="bonus"),))
    assert imported(export(NIVES, brando)) == (NIVES, brando)


@pytest.mark.parametrize(
    ("document", "cause", "part"),
    [
        (b"", "not_json", ""),
        (b'{"version": 5, "attributes": [', "not_json", ""),
        (b"%PDF-1.7\xff\xfe", "not_json", ""),
        (b"[" * 100_000, "not_json", ""),
        (b" " * (limits.FILE_BYTES + 1), "too_large", ""),
        (b'<?xml version="1.0"?><character version="3">', "old_gcs", ""),
        ({"type": "character", "version": 1, "ST": 10}, "old_gcs", ""),
        (nives(attributes=[{"attr_id": "st", "adj": 1}]), "old_gcs", ""),
        ({"version": 5, "rows": []}, "foreign", ""),
        ([1, 2], "foreign", ""),
        (export(NIVES, version=2), "foreign", ""),
        (nives(skills=[skill("Rissa", "alta")]), "bad_entry", "skills[0].calc.level"),
        (nives(skills=[skill("Rissa", float("inf"))]), "bad_entry", "Rissa"),
        (nives(equipment=[{"weight": "3 sacchi"}]), "bad_entry", "3 sacchi"),
        (nives(skills=[skill("Rissa", 9)] * (limits.SHEET_ENTRIES + 1)), "too_many_entries", ""),
        (export(Sheet("Ada", attributes={"luck": 3})), "bad_entry", "luck"),
        (export(Sheet("Ada", attributes={"st": 10.5})), "bad_entry", "st"),
        (export(Sheet("Ada", load=-1)), "bad_entry", "Ada"),
        (export(Sheet("Ada"), Sheet("ADA")), "conflicting_entries", "ADA"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(document, cause, part):
    gm, said = send(document)
    assert (said.intent, said.facts) == ("refused", {"cause": cause})
    assert f"“{part}”" in said.text or not part
    assert gm("/sheets").facts["names"] == []


def test_names_from_a_file_are_made_fit_to_show():
    assert imported(nives(profile={"name": "Ni\u202eves\n\ud800 II"}))[0].name == "Nives II"


@pytest.mark.parametrize(
    ("text", "npc"), [("/importa", False), ("", False), ("import this sheet", False), ("/importa png", True)]
)
def test_the_ways_to_send_a_file(text, npc):
    gm, said = send(nives(), text)
    assert (stored(gm), said.facts["event"]) == ((NIVES,), "npc_saved" if npc else "imported")


def test_a_name_that_only_a_file_can_give_is_taken_whole():
    gm, _ = send(nives(skills=[skill("Crossbow (ST14)", 11)]))
    said = gm.aside("roll Crossbow (ST14) -2")
    assert (said.facts["base"], said.facts["effective"]) == (11, 9)
    assert "Crossbow (ST14)" in said.text


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(child)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.data(), st.sampled_from([None, True, -1, 1e308, 10**400, float("nan"), "", "\ud800", "9" * 400, [], [{}], {}])
)
def test_any_value_in_any_place_gives_a_sheet_or_a_cause(data, value):
    document = data.draw(st.sampled_from([nives, lambda: json.loads(json.dumps(export(NIVES)))]))()
    node, key = data.draw(st.sampled_from(list(places(document))))
    node[key] = value
    _, said = send(document)
    assert said.intent == "sheet" or (said.intent == "refused" and said.facts["cause"])


def level_in(row):
    return row.get("calc", {}).get("level")


def in_use(rows):
    for row in (row for row in rows if not row.get("disabled")):
        yield row
        yield from in_use(row.get("children", []))


def is_a_container(row):
    return "children" in row or row.get("type", "").endswith("_container") or row.get("id", "x")[0] == "T"


@pytest.mark.parametrize("path", sorted(SHARED.glob("v[245]*.gcs")), ids=lambda path: path.stem)
def test_real_files_keep_their_armor_advantages_and_weapons(path):
    recorded = json.loads(path.read_bytes())
    (sheet,) = imported(path.read_bytes())
    traits = [row for row in in_use(recorded.get("traits", recorded.get("advantages", []))) if not is_a_container(row)]
    assert [(each.name.split()[0], each.self_control) for each in sheet.advantages] == [
        (row["name"].split()[0], row.get("cr") or None) for row in traits
    ]
    lists = ("equipment", "other_equipment", "traits", "advantages", "skills", "spells")
    arms = [arm for name in lists for row in in_use(recorded.get(name, [])) for arm in row.get("weapons", [])]
    damages = {arm.get("calc", {}).get("damage", "") for arm in arms if not arm.get("hide")}
    assert {weapon.damage for weapon in sheet.weapons} == damages
    settings = recorded.get("settings", {})
    for place in (settings.get("body_type") or settings.get("hit_locations") or {}).get("locations", []):
        dr = place.get("calc", {}).get("dr", 0)
        if place["id"] in ("torso", "arm", "leg", "face"):
            assert sheet.armor_on(place["id"])[0] == (dr.get("all", 0) if isinstance(dr, dict) else dr)


def test_a_sheet_saved_while_exhausted_gets_its_rested_basic_lift():
    tired = [*attributes(st=12, dx=10), pool("fp", 12, 2)]
    (sheet,) = imported(nives(attributes=tired, equipment=[], calc={"basic_lift": "7.2 lb", "dodge": [4]}))
    assert sheet.attributes["basic_lift"] == 14.5


def test_a_weapon_that_is_put_away_does_not_parry():
    sword = {"description": "Spada", "weapons": [{"calc": {"level": 13, "damage": "1d cut", "parry": "9"}}]}
    (sheet,) = imported(nives(equipment=[sword]))
    assert (sheet.weapons[0].stowed, sheet.weapons[0].parry) == (True, None)


def test_an_optional_specialization_is_kept():
    (sheet,) = imported(nives(skills=[skill("Storia", 12, optional_specialization="Roma")], spells=[]))
    assert sheet.traits[0].title == "Storia (Roma)"


def test_weight_that_skills_never_counted_is_not_added_back():
    pack = {"description": "Zaino", "calc": {"extended_weight": "20 kg", "extended_weight_for_skills": "0 kg"}}
    gm, _ = send(nives(equipment=[pack]))
    assert (stored(gm)[0].traits[0].level, gm("roll Furtività").facts["effective"]) == (12, 12)


def test_importing_again_keeps_wounds_fatigue_and_saved_rolls():
    rested = [*attributes(st=11, dx=12), pool("hp", 11, 11), pool("fp", 10, 10)]
    gm, _ = send(nives(attributes=rested))
    for text in ("/hp -4", "/fp -2", "/save slash: 2d+1"):
        gm(text)
    said = gm("/import", file=as_file(nives(attributes=rested, skills=[skill("Legge", 15)], spells=[])))
    assert (said.facts["hp"], said.facts["fp"], said.facts["traits"]) == (7, 8, {"Legge": 15})
    assert gm("/saved").facts["rolls"] == {"slash": "2d+1"}


def leaves(rows):
    for row in rows:
        yield from leaves(row["children"]) if "children" in row else [row]


@pytest.mark.parametrize("path", sorted(SHARED.glob("*.gcs")), ids=lambda path: path.stem)
def test_real_files_import_with_their_recorded_values(path):
    recorded = json.loads(path.read_bytes())
    gm, said = send(path.read_bytes())
    if recorded["version"] == 1:
        assert said.facts == {"cause": "old_gcs"}
        return
    expected = json.loads((SHARED / "expected.json").read_bytes())[path.name]
    (sheet,) = stored(gm)
    values = sheet.attributes
    stated = ("ST", "DX", "IQ", "HT", "HP", "FP")
    assert [values.get(key.lower()) for key in stated] == [expected[key] for key in stated]
    assert values.get("dodge") == expected["dodge_unencumbered"]
    assert (DERIVED in said.text) is not expected["has_top_level_calc"]

    encumbrance = encumbrance_level(sheet.load, values.get("basic_lift", basic_lift(values["st"])))
    rows = list(leaves(recorded.get("skills", []) + recorded.get("spells", [])))
    assert left_out(said) == ", ".join(row["name"] for row in rows if "difficulty" in row and not level_in(row))
    levels = [level_in(row) for row in rows if level_in(row)]
    assert [trait.level - trait.encumbrance_factor * encumbrance for trait in sheet.traits] == levels

    # A skill's level relative to its attribute is recorded without the penalty, so it shows the encumbrance.
    for row in leaves(recorded.get("skills", [])):
        if factor := row.get("encumbrance_penalty_multiplier"):
            relative = row["calc"]["rsl"]
            assert values[relative[:2].lower()] + int(relative[2:]) - factor * encumbrance == row["calc"]["level"]
    if "calc" in recorded and values["hp"]:
        assert [encumbered_move(values["basic_move"], level) for level in range(5)] == recorded["calc"]["move"]
