"""Messages, pipe lines and sheet files: near enough to real ones to get past the gates, and wrong in every way."""

import json
import re
from pathlib import Path

from hypothesis import strategies as st

from assistant.language.lexicon import entries, languages, listings, read
from corpus.cases import load
from corpus.stat_blocks import load as stat_blocks_in

MARKS = [*"+-−–—*/x×#%!?.,;:=()[]<>\"'«»\n@&", "<=", ">=", "🎲", "\u200b", "\u0301"]
NAMES = ["Mirtilla", "Orco", "Ada", "fendente", "buio"]
TRAINING = sorted(Path(__file__).parents[2].glob("corpus/training/*.jsonl"))
SENTENCES = [case.text for path in TRAINING[::3] for case in load(path)]
# A list is drawn first, so that the long ones do not crowd out the short.
WORD_LISTS = [
    entries(listing)
    for lang in languages()
    for section in ("tags", "terms", "cues", "attributes", "commands", "phrases", "words")
    for path, listing in listings(read(lang)[section])
    if entries(listing) and path[0] != "act"
]

numbers = st.one_of(st.integers(0, 20), st.integers(0, 10**12)).map(str) | st.sampled_from(["2,5", "1.000", "dodici"])
dice = st.from_regex(r"[0-9]{0,2}d([0-9]{1,3}|%|F|)((k[hl]?|d[hl]?|ro?|e|!|mi)[<>]?[0-9]?){0,2}", fullmatch=True)
pieces = st.one_of(st.sampled_from(WORD_LISTS).flatmap(st.sampled_from), numbers, dice, st.sampled_from(MARKS + NAMES))


@st.composite
def mutated_sentences(draw, sentences=SENTENCES):
    words = draw(st.sampled_from(sentences)).split(" ")
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(st.lists(pieces, max_size=2))
    return " ".join(words)


phrases = mutated_sentences() | st.builds(
    lambda opening, words, gap: opening + gap.join(words),
    st.sampled_from(["", "tiro ", "roll ", "/", "/tira ", "/odds ", "confronto rapido ", "scheda Pip: "]),
    st.lists(pieces, max_size=12),
    st.sampled_from([" ", " ", " ", ""]),
)
_OF_A_CAMPAIGN = ("inventory", "points", "note", "list", "recap", "pending", "whisper", "attack", "defense", "damage")
_COMMANDS = "/inventario /punti /nota /lista /pesca /riassunto /attesa /sussurra /attacca /manovra /stato /danni"
campaign_phrases = mutated_sentences(
    [case.text for path in TRAINING if path.name[:3].isdecimal() for case in load(path) if case.kind in _OF_A_CAMPAIGN]
) | st.builds(
    lambda command, words: " ".join([command, *words]),
    st.sampled_from(_COMMANDS.split()),
    st.lists(pieces | st.sampled_from(["frecce", "incontri", "Grog", "gruppo"]), max_size=8),
)
any_text = st.text() | st.lists(st.text(max_size=3) | pieces).map("".join)

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | numbers | dice
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner), max_leaves=5
)


def _sometimes_wrong(**fields):
    return st.fixed_dictionaries({}, optional={name: st.one_of(*[right] * 6, values) for name, right in fields.items()})


_ids = st.sampled_from(["a", "b", 1])
_lines = _sometimes_wrong(
    chat=_ids,
    user=_ids,
    id=_ids,
    reply_to=_ids,
    name=st.text(),
    addressed=st.booleans(),
    admin=st.booleans(),
    private=st.booleans(),
    lang=st.text(max_size=5),
    dice=st.lists(st.integers(-1, 21)),
)
pipe_lines = st.binary() | st.builds(
    lambda line, text: json.dumps(line | {"text": text}).encode(), _lines, phrases | values
)

_level = st.integers(-5, 30)
_weights = st.sampled_from(["20 lb", "1,200 lb", "7.5 kg", "0 lb", "3 stone"])
_calc = _sometimes_wrong(
    level=_level,
    value=_level,
    current=_level,
    damage=dice,
    parry=st.sampled_from(["9U", "No"]),
    extended_weight=_weights,
)
_row = _sometimes_wrong(
    id=st.sampled_from(["s1", "S1", "p1", "w1"]),
    type=st.sampled_from(["skill", "spell", "skill_container"]),
    name=st.text(max_size=20),
    specialization=st.text(max_size=9),
    encumbrance_penalty_multiplier=_level,
    calc=_calc,
    weapons=st.lists(_sometimes_wrong(usage=st.text(max_size=9), calc=_calc), max_size=2),
)
_rows = st.lists(
    _row | st.builds(lambda row, children: row | {"children": children}, _row, st.lists(_row, max_size=2)), max_size=3
)
_attributes = st.lists(
    st.fixed_dictionaries({"attr_id": st.sampled_from(["st", "dx", "ht", "hp", "fp", "basic_move"]), "calc": _calc}),
    max_size=5,
)
_gcs = st.builds(
    lambda version, attributes, rest: {"version": version, "attributes": attributes} | rest,
    st.integers(1, 6),
    _attributes,
    _sometimes_wrong(
        profile=_sometimes_wrong(name=st.text()),
        skills=_rows,
        spells=_rows,
        equipment=_rows,
        calc=_sometimes_wrong(basic_lift=_weights, thrust=dice, dodge=st.lists(_level), move=st.lists(_level)),
    ),
)
_sheet = st.builds(
    lambda name, rest: {"name": name} | rest,
    st.text(max_size=9),
    _sometimes_wrong(
        attributes=st.dictionaries(st.sampled_from(["st", "dx", "ht", "fp", "basic_lift", "x"]), _level | st.floats()),
        traits=st.lists(
            st.fixed_dictionaries({"name": st.text(), "key": st.text(), "level": st.integers()}), max_size=2
        ),
        thrust=dice,
        fp_lost=st.integers(),
        load=st.floats(),
    ),
)
_export = st.lists(_sheet, max_size=2).map(lambda sheets: {"format": "aiuto-regista", "version": 1, "sheets": sheets})
sheet_files = st.binary() | (_gcs | _export).map(lambda document: json.dumps(document).encode())


_BLOCKS = [block.text for block in stat_blocks_in(Path(__file__).parents[2] / "corpus/blocks/working/04-mixed.toml")]
_PIECES = sorted({piece for text in _BLOCKS for piece in re.findall(r"\w+|\s+|.", text)})
_LINES = sorted({line for text in _BLOCKS for line in text.splitlines(keepends=True)})
stat_blocks = st.lists(
    st.sampled_from(_PIECES) | st.sampled_from(_LINES) | st.sampled_from("\t\n,:(["), max_size=40
).map("".join)
