"""The items that block.lark makes of a row of tags."""

from typing import Any

from msgspec import Struct

from assistant.features.sheets.block.amounts import Amount
from assistant.features.sheets.block.words import is_listed
from assistant.language.parser import TagParser
from assistant.language.scanner import Token

_PARSER = TagParser("block", None)


class Item(Struct, eq=False):
    """`kind` is the name of a rule, or the terminal that stands alone."""

    kind: str
    tags: list[Token]

    @property
    def key(self) -> Any:
        return self.tags[0].value if self.tags else None

    @property
    def span(self) -> tuple[int, int]:
        return min(tag.start for tag in self.tags), max(tag.end for tag in self.tags)

    def of(self, *kinds: str) -> list[Token]:
        return [tag for tag in self.tags if tag.type in kinds]

    def amounts(self, kind: str = "NUMBER") -> list[Amount]:
        return [tag.value for tag in self.of(kind)]


def items_of(tags: list[Token]) -> list[Item]:
    items = [
        Item(each.type, [each]) if isinstance(each, Token) else Item(str(each.data), each.children)
        for each in _PARSER.parse(tags).children
    ]
    return _with_names_first(items)


def _with_names_first(items: list[Item]) -> list[Item]:
    """The 3.5 edition names a weapon last: "+7 melee (1d6+1, rapier)"."""
    said = [
        at for at, item in enumerate(items) if item.kind != "BREAK" and not (item.kind == "stray" and item.of("USAGE"))
    ]
    for before, bonus, damage, name in zip(said, said[1:], said[2:], said[3:], strict=False):
        is_a_bonus = items[bonus].kind in ("figure", "stray") and any(each.sign for each in items[bonus].amounts())
        is_named = items[name].kind == "entry" and not items[name].amounts() and items[name - 1].key == ","
        words = items[before].of("WORD")
        is_unnamed = items[before].kind not in ("entry", "figure") or (
            items[bonus].kind == "figure" or (len(words) == 1 and is_listed(words[0].word, "or"))
        )
        if is_a_bonus and items[damage].kind == "DAMAGE" and is_named and is_unnamed:
            items.insert(bonus, items.pop(name))
    return items
