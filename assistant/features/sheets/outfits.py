"""Reads what a character is said to have, where one list may mix weapons, armor, advantages, skills and things."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.sheets.block import read_block
from assistant.features.sheets.block.gear import things_in
from assistant.features.sheets.block.words import found_at, is_listed, lexicon
from assistant.features.sheets.merging import merged
from assistant.language.scanner import Token, scan
from assistant.language.skills import keys_of, mixed, trait_key
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet
from assistant.play.levels import mentions
from assistant.rules.skills import is_an_attack

_SHIELD_DB = {"small": 1, "medium": 2, "large": 3}
_LEADS = (("cues", "outfitting"), ("list", "outfit_lead"), ("list", "article"))
_LONGEST_NAME = 5
_MOST_PIECES = 24
_DECIMAL = re.compile(r"(?<=[^\W\d]) \.\d+")
"""The calibre of "Colt .45" is part of the name."""


class Outfit(Struct, frozen=True):
    values: Sheet
    unread: tuple[str, ...] = ()

    @property
    def entries(self) -> int:
        """Things are not counted."""
        values = self.values
        skills = [each for each in values.traits if all(each.name != weapon.name for weapon in values.weapons)]
        return sum(map(len, (values.attributes, skills, values.weapons, values.advantages, values.armor)))


def outfit_in(text: str, sheet: Sheet, lang: str) -> Outfit:
    """`text` is the list alone, and `sheet` the one that it adds to."""
    values, unread = Sheet(sheet.name, sheet.system), []
    for name, *details in _groups(text)[:_MOST_PIECES]:
        if found_at(scan(name), 0, "list", "lacking")[0]:
            continue
        if found := _entry(name, details, sheet, lang):
            values = merged(values, found)
        else:
            unread.append(displayable(", ".join((name, *details))))
    return Outfit(values, tuple(unread))


def past_the_lead(tokens: Sequence[Token], at: int = 0) -> int:
    """Where a name begins, after words such as "e ho anche uno" or "add weapon:"."""
    while at < len(tokens):
        end = max(found_at(tokens, at, section, key)[1] for section, key in _LEADS)
        if not end and tokens[at].type != "COLON":
            break
        at = end or at + 1
    return at


def _groups(text: str) -> list[list[str]]:
    """Each name, with the pieces that say more about it."""
    groups: list[list[str]] = []
    for piece in _pieces(text):
        tokens = scan(piece)
        # Only after a count of supplies is a sum plainly no price.
        is_money = piece[:1] in "$€£" and bool(groups) and groups[-1][0][:1].isdecimal()
        if groups and not is_money and _is_a_detail(tokens, groups[-1]):
            groups[-1].append(piece)
        elif (start := past_the_lead(tokens)) < len(tokens):
            is_a_sum = piece[tokens[start].start - 1 : tokens[start].start] in ("$", "€", "£")
            groups.append([piece[tokens[start].start - is_a_sum :]])
    return groups


def _pieces(text: str) -> Iterator[str]:
    start = depth = 0
    calibres = {each.start() + 1 for each in _DECIMAL.finditer(text)}
    for token in scan(text):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        is_and = token.word in mixed("words", "ALSO").meanings and text[token.start : token.end].isascii()
        if depth <= 0 and (is_and or token.type in ("COMMA", "STOP")) and token.start not in calibres:
            yield from filter(scan, [text[start : token.start].strip()])
            start = token.end
    yield from filter(scan, [text[start:].strip()])


def _is_a_detail(tokens: Sequence[Token], group: Sequence[str]) -> bool:
    words = [each for each in tokens if each.type == "WORD"]
    first = tokens[0]
    if first.type in ("DICE", "SIGN") or not words or _names_its_skill(tokens, group):
        return True
    if found_at(tokens, 0, "stat")[0] in ("dr", "db", "armor_class"):
        return not any(each.type in ("NUMBER", "DICE") for piece in group for each in scan(piece))
    figure = found_at(tokens, first.type == "NUMBER", "figure")[0] or found_at(tokens, 0, "list", "deals")[0]
    is_of_a_weapon = any(each.type == "DICE" for piece in (*group, *(t.word for t in tokens)) for each in scan(piece))
    is_labelled = (
        bool(figure) and not found_at(tokens, 0, "known")[0] and not found_at(tokens, 0, "cues", "outfitting")[0]
    )
    return (is_of_a_weapon and bool(found_at(tokens, 0, "harm")[0])) or (
        is_labelled and (is_of_a_weapon or figure == "level")
    )


def _names_its_skill(tokens: Sequence[Token], before: Sequence[str]) -> bool:
    """ "uses my shotgun skill", or a "Guns (Shotgun) 12" that follows a bare name."""
    key, end = mixed("skills").longest(tokens, 0)
    is_specialised = bool(key) and is_an_attack(key or "") and [each.type for each in tokens[end : end + 1]] == ["OPEN"]
    is_bare = not any(map(str.isdecimal, before[0])) and not found_at(scan(before[0]), 0, "known")[0]
    return (is_specialised and is_bare) or bool(found_at(tokens, 0, "list", "wielded_with")[0])


def _entry(name: str, details: Sequence[str], sheet: Sheet, lang: str) -> Sheet | None:
    text = ", ".join((name[:1].upper() + name[1:], *details))
    tokens = scan(text)
    if any(each.type == "DICE" for each in tokens):
        return _weapon(name, details, sheet, lang)
    block = read_block(text, lang, sheet.name, adds_to_d20=sheet.system == "d20")
    values = block.sheet if block.sheet.system == sheet.system else Sheet("")
    if values.armor or values.armor_class is not None or "db" in values.attributes:
        traits = tuple(each for each in values.traits if each.key == "armor_class")
        return replace(values, traits=traits, advantages=())
    if db := _shield(tokens) * (sheet.system == "gurps"):
        return Sheet("", attributes={"db": db})
    if block.entries == 1 and not block.unread and all(_is_a_skill(each.name, name) for each in values.traits):
        return values if values.name else None
    things = (
        [] if details or any(found_at(tokens, 0, "cues", cue)[0] for cue in ("forgot", "oops")) else things_in(name)
    )
    return Sheet("", items=tuple(things)) if things else None


def _is_a_skill(title: str, said: str) -> bool:
    """Unlike "frecce 20"."""
    return said[:1].isupper() or fold(title) in lexicon("known").meanings or trait_key(title) in keys_of("attributes")


def _shield(tokens: Sequence[Token]) -> int:
    sizes = [size for at in range(len(tokens)) if (size := found_at(tokens, at, "shield")[0])]
    return _SHIELD_DB[sizes[0]] if sizes else 0


def _weapon(name: str, details: Sequence[str], sheet: Sheet, lang: str) -> Sheet | None:
    said = [each for each in details if _names_its_skill(scan(each), [name])]
    title, rest = _title_and_rest(name)
    figures = " ".join(filter(None, map(_without_its_verb, [rest, *(each for each in details if each not in said)])))
    # The name stays out of the block, where any word of it might be taken for a label.
    block = read_block(f"Xyz {figures}", lang, sheet.name, said_d20=sheet.system == "d20")
    if not title or len(title.split()) > _LONGEST_NAME or not block.sheet.weapons:
        return None
    title = displayable(title[:1].upper() + title[1:])
    weapons = [replace(each, name=title) for each in block.sheet.weapons]
    for words in said:
        tokens = scan(words)
        keys = (mixed("skills").longest(tokens, at)[0] for at in range(len(tokens)))
        key = next((each for each in keys if each and is_an_attack(each)), "")
        levels = [each.level for each in sheet.traits if mentions(words, fold(each.specialization))]
        stated = [each.value for each in tokens if each.type == "NUMBER" and isinstance(each.value, int)]
        level = next(iter((*stated, *levels)), None) if stated or sum(t.key == key for t in sheet.traits) != 1 else None
        weapons = [replace(each, skill=key, level=each.level or level) for each in weapons]
    return Sheet("", sheet.system, weapons=tuple(weapons))


def _title_and_rest(text: str) -> tuple[str, str]:
    calibres = {each.end() for each in _DECIMAL.finditer(text)}
    tokens = scan(text)
    for at, token in enumerate(tokens):
        is_a_figure = token.type in ("DICE", "NUMBER", "SIGN", "OPEN", "COLON") and token.end not in calibres
        is_a_verb = at > 0 and found_at(tokens, at, "list", "deals")[1] > 0 and _is_before_a_figure(tokens, at)
        if is_a_figure or is_a_verb or (at and found_at(tokens, at, "figure")[0] == "damage"):
            words = text[: token.start].split()
            return " ".join(words[: -1 if words and is_listed(fold(words[-1]), "link") else None]), text[token.start :]
    return text, ""


def _is_before_a_figure(tokens: Sequence[Token], at: int) -> bool:
    """Unlike the "da" of "ascia da guerra"."""
    end = found_at(tokens, at, "list", "deals")[1]
    return end < len(tokens) and tokens[end].type in ("DICE", "NUMBER", "SIGN")


def _without_its_verb(piece: str) -> str:
    tokens = scan(piece)
    end = found_at(tokens, 0, "list", "deals")[1]
    return (piece[tokens[end].start :] if 0 < end < len(tokens) else piece).strip(":() ")
