"""Intents from the phrases that write, show, rename, switch and delete sheets."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from assistant.features.conditions.values import Condition
from assistant.features.pools.values import Together
from assistant.features.saved_rolls import ForgetRoll
from assistant.features.sheets.validity import Rejected
from assistant.features.sheets.values import (
    BadSheet,
    DeleteSheet,
    RemoveTrait,
    RenameSheet,
    ShiftLevel,
    ShowLevel,
    ShowSheet,
    SwitchSheet,
    WriteSheet,
)
from assistant.features.turns.values import TurnOrder
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token
from assistant.language.table.lists import (
    USUAL_LEVELS,
    BadEntry,
    Entry,
    is_known_trait,
    is_standard_trait,
    key_of,
    read_entries,
)
from assistant.language.table.message import Phrase
from assistant.language.table.sheet_heading import split_heading
from assistant.language.table.typed_sheet import typed_sheet
from assistant.language.table.words import list_words, words_of
from assistant.model.intent import Intent, Undo, Usage
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet

_CHANGING_IN_PLAY = frozenset({"pool", "fp", "hp", "load", "basic_move", "dodge", "thrust", "swing"})


def sheet(phrase: Phrase) -> Intent | None:
    name, said_d20, tokens = split_heading(phrase, phrase.text_tokens())
    if not name and not phrase.commanded and phrase.value("SHEET") != "plain":
        return None  # "un personaggio con FO 12" is anyone.
    if any(token.type in ("WORD", "NUMBER") for token in tokens):
        return _written(phrase, name, tokens, said_d20=said_d20)
    if not name:
        return None
    if phrase.has("NEW"):
        blank = Sheet(displayable(name), "d20" if said_d20 else "gurps")
        is_meant = phrase.addressed or (phrase.value("SHEET") == "plain" and name.istitle())
        return WriteSheet(blank, phrase.has("NPC")) if is_meant else None
    if not phrase.may_mean_character(name):
        return None
    return SwitchSheet(name) if phrase.has("USE") else ShowSheet(name)


def owned_sheet(phrase: Phrase) -> Intent | None:
    name, tokens = phrase.name("WHO"), phrase.text_tokens()
    if any(token.type == "NUMBER" for token in tokens):
        return _written(phrase, name, tokens)
    is_all = all(token.type != "WORD" for token in tokens)
    return ShowSheet(name) if is_all and phrase.may_mean_character(name) else None


def set_traits(phrase: Phrase) -> Intent | None:
    who, tokens = _with_owner(phrase, phrase.text_tokens())
    if phrase.commanded or phrase.has("TO_SHEET"):
        return _written(phrase, who, tokens)
    # With no word for "sheet", only names that belong on one tell this from "metti la sveglia alle 7".
    try:
        entries = read_entries(phrase.text, tokens, phrase.lang)
    except BadEntry:
        return None
    if not entries or not (phrase.is_character(who) or _has_own(phrase, who)):
        return None
    if phrase.has("RAISE") and not any(list_words("to").longest(tokens, at)[0] for at in range(len(tokens))):
        return _shifted(phrase, who, tokens, entries)
    if tokens[0].type == "NUMBER" or not all(_belongs_on_a_sheet(phrase, entry) for entry in entries):
        return None
    return _written(phrase, who, tokens)


def _shifted(phrase: Phrase, who: str, tokens: Sequence[Token], entries: Sequence[Entry]) -> Intent | None:
    """ "alza Scassinare di 2" gives a change, "alza Scassinare a 15" the level, and "alza Scassinare 2" either."""
    if tokens[0].type == "NUMBER" or not any(entry.number for entry in entries):
        return None
    if not all(entry.number and is_known_trait(entry.name, phrase.context) for entry in entries):
        # Left to the game, "alza FO e DE di 1" would be a roll against 1.
        is_meant = phrase.addressed and is_known_trait(tokens[0].word, phrase.context)
        return Usage("set", phrase.name("TEXT")) if is_meant else None
    direction = phrase.value("RAISE")
    amounts = sum(
        word.word in list_words("by").meanings and after.type != "WORD"
        for word, after in pairwise(with_number_words(tokens, phrase.lang))
    )
    is_plain = direction in (1, -1) and (amounts == len(entries) or all(entry.sign == direction for entry in entries))
    if not is_plain or any(isinstance(entry.number, float) or key_of(entry.name) == "pool" for entry in entries):
        return Usage("set", phrase.name("TEXT"))
    shifts = [
        ShiftLevel(
            f"{entry.name} ({entry.specialization})" if entry.specialization else entry.name,
            key_of(entry.name),
            direction * int(entry.number or 0),
            who,
        )
        for entry in entries
    ]
    return shifts[0] if len(shifts) == 1 else Together(tuple(shifts))


def _belongs_on_a_sheet(phrase: Phrase, entry: Entry) -> bool:
    is_named = is_known_trait(entry.name, phrase.context) or (phrase.has("LEARN") and phrase.addressed)
    is_plausible = phrase.addressed or bool(entry.sign) or entry.number in USUAL_LEVELS
    return entry.number is not None and is_named and is_plausible


def raised_trait(phrase: Phrase) -> Intent | None:
    entry = Entry(phrase.text, phrase.name("WHO"), number=phrase.value("NUMBER"))
    if not (_belongs_on_a_sheet(phrase, entry) and phrase.context.has_sheet):
        return None
    try:
        return WriteSheet(typed_sheet("", [entry]))
    except Rejected as rejected:
        return rejected.reason


def status(phrase: Phrase) -> Intent | None:
    who = phrase.name("WHO")
    return ShowSheet(who) if (phrase.addressed or phrase.has("POOL")) and phrase.is_character(who) else None


def show_level(phrase: Phrase) -> Intent | None:
    who, name = (phrase.name("WHO"), phrase.name("NAME")) if phrase.has("NAME") else ("", phrase.name("WHO"))
    # Without an owner, "what is Stealth?" asks about the rules.
    is_own = phrase.value("HOW_GOOD") == "own" or not list_words("mine").meanings.keys().isdisjoint(
        fold(phrase.text).split()
    )
    if not (phrase.addressed and (phrase.is_character(who) if who else is_own and phrase.context.has_sheet)):
        return None
    if not is_known_trait(name, phrase.context):
        return None
    key = key_of(name)
    return ShowSheet(who) if key in _CHANGING_IN_PLAY else ShowLevel(name, key, who)


def undo_for(phrase: Phrase) -> Intent | None:
    who = phrase.name("WHO")
    is_meant = phrase.may_mean_character(who) and (
        phrase.addressed or (phrase.has("OF", "OWNS") and phrase.context.is_gm)
    )
    return Undo(who) if is_meant else None


def _has_own(phrase: Phrase, who: str) -> bool:
    return not who and (phrase.addressed or phrase.context.has_sheet)


def _with_owner(phrase: Phrase, tokens: list[Token]) -> tuple[str, list[Token]]:
    """Takes a known character out of "Mirtilla's ST to 12", "FO di Mirtilla a 12" or "Mirtilla: FO 12"."""
    words = words_of(phrase.lang)
    tokens = list(dropwhile(lambda token: token.word in words.articles, tokens))
    if phrase.has("WHO"):
        return phrase.name("WHO"), tokens
    for start in range(min(len(tokens), 8)):
        if start == 0 or list_words("owner").longest(tokens, start - 1)[0]:
            for end in range(min(len(tokens), start + 4), start, -1):
                name = phrase.text[tokens[start].start : tokens[end - 1].end]
                if tokens[end - 1].type in ("WORD", "NUMBER") and phrase.is_character(name):
                    owns = end < len(tokens) and "OWNS" in words.tags.meanings.get(tokens[end].word, ())
                    return name, tokens[: max(0, start - 1)] + tokens[end + owns :]
    return "", tokens


def _written(phrase: Phrase, name: str, tokens: Sequence[Token], *, said_d20: bool = False) -> Intent | None:
    entries: list[Entry] = []
    try:
        entries = read_entries(phrase.text, tokens, phrase.lang)
        written = typed_sheet(name, entries, said_d20=said_d20)
    except BadEntry as bad:
        reason = BadSheet("bad_entry", displayable(bad.part))
    except Rejected as rejected:
        reason = rejected.reason
    else:
        is_meant = entries and (phrase.commanded or _reads_as_a_sheet(phrase, name, entries))
        return WriteSheet(written, phrase.has("NPC")) if is_meant else None
    return reason if phrase.commanded or _opens_as_a_sheet(phrase, name, tokens) else None


def _reads_as_a_sheet(phrase: Phrase, name: str, entries: Sequence[Entry]) -> bool:
    """Unlike "scheda video: RTX 3080"."""
    if any(is_known_trait(entry.name, phrase.context) for entry in entries):
        return bool(name) or _has_own(phrase, name) or len(entries) > 1
    are_levels = all((entry.number or 0) < USUAL_LEVELS.stop for entry in entries)
    is_named = phrase.is_character(name) or (name[:1].isupper() and (phrase.addressed or entries[0].name[0].isupper()))
    return are_levels and (is_named or (_has_own(phrase, name) and (phrase.addressed or phrase.has("TO_SHEET"))))


def _opens_as_a_sheet(phrase: Phrase, name: str, tokens: Sequence[Token]) -> bool:
    """Whether a list that could not be read was plainly meant as one, and so deserves the cause."""
    if "question" in phrase.cues or (phrase.value("SHEET") == "loose" and not name[:1].isupper()):
        return False
    values = [token for token in tokens if token.type in ("WORD", "NUMBER")]
    entries = [number.type == "NUMBER" and is_standard_trait(word.word) for word, number in pairwise(values)]
    if not name:
        return phrase.addressed and any(entries[:2])
    return any(entries[:2]) or sum(entries) > 1 or (phrase.addressed and ":" in phrase.text and name[:1].isupper())


def rename(phrase: Phrase) -> Intent | None:
    who, new_name = (phrase.name("WHO"), phrase.name("NAME")) if phrase.has("NAME") else ("", phrase.name("WHO"))
    if not phrase.has("NAME"):
        # "/rinomina Mirtilla Mirta"
        first, _, rest = new_name.partition(" ")
        if rest and fold(first) in phrase.context.characters:
            who, new_name = first, rest
    is_meant = (
        phrase.may_mean_character(who) if who else _has_own(phrase, who) and (phrase.addressed or phrase.has("NAME"))
    )
    return RenameSheet(new_name, who) if is_meant else None


def switch(phrase: Phrase) -> Intent | None:
    who = phrase.name("WHO")
    is_meant = (phrase.addressed or phrase.value("USE") == "plain") and phrase.is_character(who)
    return SwitchSheet(who) if phrase.commanded or is_meant else None


def delete_sheet(phrase: Phrase) -> Intent | None:
    who = phrase.name("WHO")
    return DeleteSheet(who) if (phrase.may_mean_character(who) if who else _has_own(phrase, who)) else None


def remove_trait(phrase: Phrase) -> Intent | None:
    name, who = phrase.name("WHO"), phrase.name("NAME")
    is_meant = phrase.addressed or is_known_trait(name, phrase.context)
    return RemoveTrait(name, key_of(name), who) if is_meant else None


def remove_named(phrase: Phrase) -> Intent | None:
    """ "togli buio": what the name is at this table decides."""
    name, context = phrase.name("WHO"), phrase.context
    for_good = phrase.value("REMOVE") == "hard"
    if fold(name) in context.conditions:
        return Condition("delete" if for_good else "off", name)
    if fold(name) in context.saved_rolls:
        return ForgetRoll(name)
    if not phrase.addressed:
        return None  # "elimina l'Orco" is what players do in the story.
    if phrase.is_character(name) and (for_good or not context.turn_order_runs):
        return DeleteSheet(name)
    if is_known_trait(name, context):
        return RemoveTrait(name, key_of(name))
    if context.turn_order_runs and not for_good and (phrase.commanded or phrase.is_character(name)):
        return TurnOrder("remove", ((name, None),))
    return None


FORMS = (
    *(sheet, owned_sheet, set_traits, raised_trait, status, show_level, undo_for),
    *(rename, switch, delete_sheet, remove_trait, remove_named),
)
