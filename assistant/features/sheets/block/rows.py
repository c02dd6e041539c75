"""A name with all that follows it, and the skill, the advantage or the weapons that it comes to."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.sheets.block.amounts import Amount, Harm, numbers_in
from assistant.features.sheets.block.items import Item
from assistant.features.sheets.block.words import LEVEL_LISTS, found_at, is_listed, lexicon
from assistant.language.scanner import Token, scan
from assistant.language.skills import keys_of, trait_key
from assistant.limits import ROLLS_PER_MESSAGE, SHEET_NUMBER
from assistant.model.names import displayable, fold
from assistant.model.sheet import Advantage, Trait, Weapon

USUAL_LEVELS = range(7, 31)
SELF_CONTROL_NUMBERS = (6, 9, 12, 15)
_LEVELS = range(3, 41)
_LONGEST_NAME = 7


class Row(Struct):
    """`items` are the entry and whatever was taken to be about it."""

    text: str
    items: list[Item]
    section: str
    figures: dict[str, Any] = {}
    harms: list[tuple[str, Harm]] = []
    """Each with its usage."""
    usage: str = ""

    @property
    def entry(self) -> Item:
        return self.items[0]

    @property
    def words(self) -> list[Token]:
        return self.entry.of("WORD") or self.entry.tags[:1]

    @property
    def name(self) -> str:
        return displayable(self.text[self.words[0].start : self.words[-1].end])

    @property
    def detail(self) -> str:
        details = [tag for tag in self.entry.of("DETAIL") if tag.start > self.words[-1].start]
        return displayable(self.text[details[0].start : details[0].end]) if details else ""

    @property
    def is_known(self) -> bool:
        return (
            trait_key(self.name) in (*keys_of("skills"), *keys_of("d20"))
            or fold(self.name) in _known()
            or trait_key(self.name) in keys_of("attributes")
        )

    @property
    def is_a_name(self) -> bool:
        """And not a stretch of a sentence."""
        said = [word for word in self.words if self.text[word.start].islower() or word is self.words[0]]
        is_prose = any(is_listed(word.word, "prose") for word in said[not self.name.islower() and len(said) == 1 :])
        is_prose |= self.name.islower() and any(is_listed(self.words[-1].word, key) for key in ("article", "particle"))
        return self.is_known or (len(self.words) <= _LONGEST_NAME and not is_prose and bool(fold(self.name)))


def _known() -> Any:
    return lexicon("known").meanings


def trait_of(row: Row, is_d20: bool, takes_any_number: bool) -> Trait | None:
    """None when no number of the row is plainly its level."""
    amount = _bonus(row, takes_any_number) if is_d20 else _level(row, takes_any_number)
    if amount is None or amount.number != int(amount.number) or amount.number > SHEET_NUMBER or amount.is_a_span:
        return None
    is_a_spell = row.section == "spells" or ("cost" in row.figures and row.section != "skills")
    kind: Literal["skill", "spell", "bonus"] = "bonus" if is_d20 else "spell" if is_a_spell else "skill"
    cost = displayable(row.figures.get("cost", "")) if kind == "spell" else ""
    level = int(amount.signed if is_d20 else amount.number)
    return Trait(row.name, trait_key(row.name), level, row.detail, kind, cost=cost)


def _bonus(row: Row, takes_any_number: bool) -> Amount | None:
    amounts = [*filter(None, [row.figures.get("level")]), *row.entry.amounts(), *row.entry.amounts("BRACKETED")]
    signed = [amount for amount in amounts if amount.sign]
    may_be_unsigned = len(amounts) == 1 and (takes_any_number or row.section in LEVEL_LISTS or row.is_known)
    return signed[0] if len(signed) == 1 else amounts[0] if may_be_unsigned else None


def _level(row: Row, takes_any_number: bool) -> Amount | None:
    if stated := row.figures.get("level"):
        return stated if stated.sign <= 0 else None
    bare = row.entry.amounts()
    if len(bare) > 1 and row.section in LEVEL_LISTS:
        dashed = [each for each in bare if each.sign < 0 and each.number in USUAL_LEVELS]
        bare = dashed or [each for each in bare if not each.sign and each.number in USUAL_LEVELS]
    amounts = bare or [each for each in row.entry.amounts("BRACKETED") if not each.sign and each.number in USUAL_LEVELS]
    if len(amounts) != 1 or amounts[0].sign > 0 or amounts[0].more:
        return None
    amount = amounts[0]
    is_a_penalty = amount.sign < 0 and not amount.spaced and amount.number not in USUAL_LEVELS
    if is_a_penalty and row.section not in LEVEL_LISTS:
        return None
    is_any = takes_any_number and not is_a_penalty and (row.is_known or amount.number >= _LEVELS.start)
    return amount if amount.number in _LEVELS or is_any else None


def advantage_key(name: str) -> str:
    known = lexicon("advantage").meanings.get(fold(name), "other")
    return fold(name) if known in ("other", "resisted") else known


def advantage_of(row: Row, costs_are_bracketed: bool) -> Advantage:
    known = lexicon("advantage").meanings.get(fold(row.name))
    bracketed = row.entry.amounts("BRACKETED")
    may_be_resisted = known == "resisted" or (not known and row.section != "advantages")
    is_only_a_cost = costs_are_bracketed and len(bracketed) == 1 and row.section != "disadvantages" and not known
    controls = [each.number for each in bracketed if not each.sign and each.number in SELF_CONTROL_NUMBERS]
    bare = [
        each for each in row.entry.amounts() if each.sign >= 0 and not each.is_tabbed and each.number < SHEET_NUMBER
    ]
    if known == "resisted" and bare and bare[0].number in SELF_CONTROL_NUMBERS:
        controls, bare = [bare[0].number], []
    # GCA writes "Fearlessness (2) [4]".
    levelled = [each for each in bracketed if row.entry.of("COST") and 0 < each.signed < SELF_CONTROL_NUMBERS[0]]
    level = next((int(each.number) for each in (*bare, *levelled)), None)
    control = int(controls[0]) if controls and may_be_resisted and not is_only_a_cost else None
    return Advantage(row.name, advantage_key(row.name), level, control, row.detail)


def weapons_of(row: Row, is_d20: bool) -> list[Weapon]:
    """One for each use."""
    figures, level = row.figures, _weapon_level(row, is_d20)
    name = _wielded(row.name)
    ranges = (
        []
        if "x" in figures.get("range", "").replace("×", "x")
        else [min(each, SHEET_NUMBER) for each in numbers_in(figures.get("range", ""))]
    )
    weapon = Weapon(
        name,
        level=None if level is None else int(level.signed if is_d20 else level.number),
        further=tuple(each for each in level.more[: ROLLS_PER_MESSAGE - 1] if abs(each) <= SHEET_NUMBER)
        if level and is_d20
        else (),
        parry=_number(figures.get("parry")),
        block=_number(figures.get("block")),
        parry_kind=figures["parry"].kind if "parry" in figures else "",
        skill=figures.get("skill", ""),
        reach=displayable(figures.get("reach", "")),
        accuracy=_first(figures.get("accuracy")),
        half_range=ranges[0] if len(ranges) > 1 else _first(figures.get("half_range")),
        max_range=ranges[-1] if ranges else _first(figures.get("max_range")),
        rate_of_fire=_first(figures.get("rate_of_fire")),
        recoil=_first(figures.get("recoil")),
        bulk=(bulk := _first(figures.get("bulk"))) and -bulk,
    )
    uses = {harm.kind: (usage, harm) for usage, harm in reversed(row.harms)}
    listed = [each for each in row.harms if each in uses.values()]
    return [
        replace(
            weapon,
            usage=displayable(usage or (harm.said if listed[1:] else "")),
            damage=displayable(replace(harm, after=harm.after * (not is_d20)).written()),
        )
        for usage, harm in listed
    ]


def _weapon_level(row: Row, is_d20: bool) -> Amount | None:
    amounts = [*filter(None, [row.figures.get("level")]), *row.entry.amounts("BRACKETED"), *row.entry.amounts()[::-1]]
    whole = [each for each in amounts if each.number == int(each.number) and each.number <= SHEET_NUMBER]
    if is_d20:
        is_labelled = "level" in row.figures or (
            row.section == "weapons" and len(whole) == 1 and not row.entry.of("BRACKETED")
        )
        return next((each for each in whole if each.sign or is_labelled), None)
    return next((each for each in whole if each.sign <= 0 and each.number in _LEVELS), None)


def _wielded(name: str) -> str:
    """The weapon of "attacks with a rusty axe"."""
    tokens = scan(name)
    for at in range(len(tokens) - 1, -1, -1):
        end = found_at(tokens, at, "list", "wields")[1]
        if 0 < end < len(tokens) and (at == 0 or end - at > 1 or is_listed(tokens[end].word, "article")):
            end += is_listed(tokens[end].word, "article") and end + 1 < len(tokens)
            return name[tokens[end - 1].end :].lstrip(" '’")
    has_an_article = len(tokens) > 1 and name[0].islower() and is_listed(tokens[0].word, "article")
    return name[tokens[0].end :].lstrip(" '’") if has_an_article else name


def _number(amount: Amount | None) -> int | None:
    return int(amount.number) if amount and not amount.sign and amount.number in _LEVELS else None


def _first(figure: str | None) -> int | None:
    return next((min(number, SHEET_NUMBER) for number in numbers_in(figure or "")), None)
