"""Tells a character's name from the entries that follow it, with or without a colon between."""

from collections.abc import Sequence
from typing import Literal

from assistant.features.sheets.validity import LEVELS, MEASURES, Rejected, in_range
from assistant.language.forms import Match, bare
from assistant.language.scanner import Token
from assistant.language.skills import mixed
from assistant.language.slots.lists import ListEntry, entry_key, is_known_trait, is_standard_trait
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet, System, Trait, Weapon
from assistant.rules.character import PRIMARY

_WORDS_IN_A_NAME = 8
_LOWEST_HYPHENATED_LEVEL = 7
_ABILITY_SCORES = frozenset({"st", "dx", "ht", "iq", "wisdom", "charisma"})
_ONLY_IN_D20 = frozenset({"fortitude", "reflex", "initiative", "wisdom", "armor_class"})
_NEVER_A_BONUS = frozenset({"hp", "fp", "pool", "load", "armor_class", "level"}) | MEASURES


def split_heading(match: Match, tokens: Sequence[Token]) -> tuple[str, bool, Sequence[Token]]:
    """The name (empty for one's own sheet), whether it is marked "d20", and the entries' tokens."""
    tokens = _past_introduction(match, tokens)
    end = _name_length(match, tokens)
    heading = [token for token in tokens[:end] if token.word not in ("d20", "gurps")]
    said_d20 = any(token.word == "d20" for token in tokens[:end]) and len(heading) < end
    named = [token for token in heading if token.type in ("WORD", "NUMBER", "DICE")]
    entries = tokens[end:]
    if entries and mixed("list", "with").longest(entries, 0)[0]:
        entries = entries[1:]
    return _quote(match, named), said_d20, entries


def _past_introduction(match: Match, tokens: Sequence[Token]) -> Sequence[Token]:
    """Past "di", "nome:" and the like, unless written as part of the name: "scheda Del Vecchio"."""
    at = 0
    while at < len(tokens):
        found, end = mixed("list", "named").longest(tokens, at)
        typed = match.text[tokens[at].start : tokens[at].end]
        following = tokens[end].type if end < len(tokens) else ""
        if found and (following == "COLON" or (following == "WORD" and typed.islower())):
            at = end
        elif tokens[at].type not in ("WORD", "NUMBER", "DICE") or (
            typed.islower() and typed in match.tagged.words.unspoken
        ):
            at += 1
        else:
            break
    return tokens[at:]


def _name_length(match: Match, tokens: Sequence[Token]) -> int:
    mark = next((at for at in range(len(tokens)) if _separates(tokens, at)), len(tokens))
    number = next((at for at, token in enumerate(tokens) if token.type == "NUMBER"), None)
    if number is None:
        return mark
    if number < mark:
        return _name_length_before_a_number(match, tokens, number, mark)
    if any(token.type == "WORD" for token in tokens[mark:number]):
        return 0 if mixed("list", "heading").longest(tokens, 0) == ("heading", mark) else mark
    # A number follows the mark: "FO: 11" and "Danza: 12" are entries, "Mirtilla: 11 FO" has a name.
    starts_an_entry = "\n" in tokens[mark].word or any(token.type == "WORD" for token in tokens[number:][1:2])
    return mark if starts_an_entry and not is_known_trait(_quote(match, tokens[:mark]), match.context) else 0


def _name_length_before_a_number(match: Match, tokens: Sequence[Token], number: int, mark: int) -> int:
    words = [token for token in tokens[: min(number, _WORDS_IN_A_NAME)] if token.type == "WORD"]
    if not words or is_known_trait(_quote(match, words), match.context):
        return 0
    ends_with = tokens[mark].word if mark < len(tokens) else "\n"
    # "Orco 2:", or "png Orco 2" on a line of its own.
    is_numbered = all(token.type != "WORD" for token in tokens[number:mark]) and (
        ends_with == ":" or ((match.has("NPC") or match.command == "npc") and mark == 2 and "\n" in ends_with)
    )
    if is_numbered or match.is_character(_quote(match, tokens[:mark])):
        return mark
    for length in range(len(words) - 1, 0, -1):
        if match.is_character(_quote(match, words[:length])):
            return tokens.index(words[length])
    for length in range(1, len(words)):
        first = _quote(match, words[length:])
        if entry_key(first) in PRIMARY or (length == 1 and is_standard_trait(first)):
            return tokens.index(words[length])
    return 0


def _separates(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    if token.type == "SIGN":
        return at + 1 < len(tokens) and tokens[at + 1].type == "WORD"
    if token.word == "." and at > 0 and len(tokens[at - 1].word) <= 4 and tokens[at - 1].type == "WORD":
        return False  # "Dr. Kroll"
    return (
        token.type in ("COLON", "COMMA", "STOP")
        or token.word in ("|", "•")
        or (mixed("list", "with").longest(tokens, at)[0] is not None)
    )


def _quote(match: Match, tokens: Sequence[Token]) -> str:
    return bare(match.text[tokens[0].start : tokens[-1].end]) if tokens else ""


def typed_sheet(name: str, entries: Sequence[ListEntry], *, said_d20: bool = False) -> Sheet:
    """Raises Rejected, naming the entry, rather than guess."""
    keyed = [(entry_key(entry.name), entry) for entry in entries]
    system: System = "d20" if said_d20 or _is_d20(keyed) else "gurps"
    sheet = _Draft(system)
    for key, entry in keyed:
        sheet.add(key, entry)
    return Sheet(
        displayable(name),
        system,
        sheet.attributes,
        tuple(sheet.traits.values()),
        tuple(sheet.weapons),
        sheet.damage.get("thrust", ""),
        sheet.damage.get("swing", ""),
        sheet.lost.get("fp", 0),
        sheet.lost.get("hp", 0),
        sheet.attributes.pop("load", 0),
    )


def _is_bonus(entry: ListEntry) -> bool:
    """A dash only separates in "FO - 11" and "Broadsword-15"."""
    if entry.sign < 0:
        return not entry.spaced and (entry.number or 0) < _LOWEST_HYPHENATED_LEVEL
    return entry.sign > 0


def _is_d20(keyed: Sequence[tuple[str, ListEntry]]) -> bool:
    levels = {key for key, entry in keyed if entry.number is not None and not _is_bonus(entry)} - _NEVER_A_BONUS
    if not levels:
        return any(_is_bonus(entry) or key == "armor_class" for key, entry in keyed)
    return levels <= _ABILITY_SCORES and any(key in _ONLY_IN_D20 for key, _ in keyed)


class _Draft:
    def __init__(self, system: System) -> None:
        self.attributes: dict[str, float] = {}
        self.traits: dict[tuple[str, str], Trait] = {}
        self.weapons: list[Weapon] = []
        self.damage: dict[str, str] = {}
        self.lost: dict[str, int] = {}
        self._is_d20 = system == "d20"

    def add(self, key: str, entry: ListEntry) -> None:
        if key == "pool":
            key = "hp" if self._is_d20 else "fp"
        in_range(entry.typed, entry.number, entry.out_of)
        is_whole = entry.number is None or entry.number == int(entry.number) or key in MEASURES or key == "load"
        is_out_of_place = (entry.out_of is not None and key not in ("hp", "fp")) or (
            _is_bonus(entry) and (not self._is_d20 or key in _NEVER_A_BONUS)
        )
        if not is_whole or is_out_of_place or (entry.number is None and not entry.dice):
            raise Rejected("bad_entry", entry.typed)
        if entry.dice and key in ("thrust", "swing"):
            self.damage[key] = displayable(entry.dice)
        elif entry.dice:
            level = None if entry.signed is None else int(entry.signed if self._is_d20 else abs(entry.signed))
            self.weapons.append(Weapon(displayable(entry.name), level=level, damage=displayable(entry.dice)))
        if entry.number is None:
            return
        if key in MEASURES or key in ("hp", "fp", "load", "basic_move") or (key in LEVELS and not self._is_d20):
            self._add_attribute(key, entry, entry.number)
        else:
            self._add_trait(key, entry, int(entry.number))

    def _add_attribute(self, key: str, entry: ListEntry, value: float) -> None:
        if entry.out_of is not None:
            if entry.out_of < value or entry.out_of != int(entry.out_of):
                raise Rejected("bad_entry", entry.typed)
            self.lost[key], value = int(entry.out_of - value), entry.out_of
        if self.attributes.setdefault(key, value) != value:
            raise Rejected("conflicting_entries", entry.typed)

    def _add_trait(self, key: str, entry: ListEntry, number: int) -> None:
        kind: Literal["skill", "bonus"] = "bonus" if self._is_d20 and key not in _NEVER_A_BONUS else "skill"
        if kind == "bonus" and entry.sign:
            number *= entry.sign
        elif kind == "bonus" and key in _ABILITY_SCORES:
            number = (number - 10) // 2
        trait = Trait(displayable(entry.name), key, number, displayable(entry.specialization), kind)
        if self.traits.setdefault((key, fold(entry.specialization)), trait).level != number:
            raise Rejected("conflicting_entries", entry.typed)
