"""The labelled values of a sheet: attributes, pools, defenses, DR, and a d20 sheet's scores and saves."""

from assistant.features.sheets.block.amounts import Amount
from assistant.features.sheets.block.items import Item
from assistant.features.sheets.validity import LEVELS, MEASURES
from assistant.limits import SHEET_NUMBER
from assistant.model.names import displayable, fold
from assistant.model.sheet import EVERYWHERE, Trait
from assistant.rules.character import FIGURES, SAVE, SCORES

_ONLY_IN_D20 = ("wisdom", "armor_class", "fortitude")
_D20_BONUSES = ("will", "per", "fortitude", "reflex", "initiative", *SCORES)
_HIGHEST_TL = 12
_LOWEST_DASHED = 7


def is_d20(items: list[Item], otherwise: bool) -> bool:
    """`otherwise` is what the sheet that is being added to is."""
    stats = {item.key: item.amounts()[0] for item in reversed(items) if item.kind == "stat" and item.amounts()}
    if "dodge" in stats or not stats.keys().isdisjoint(_ONLY_IN_D20):
        return "dodge" not in stats
    scores = [stats[key] for key in SCORES if key in stats]
    named = [item.amounts()[0] for item in items if item.kind in ("entry", "figure") and item.amounts()]
    amounts = [*named, *(stats[key] for key in stats.keys() & _D20_BONUSES - SCORES.keys())]
    bonuses = sum(map(is_a_bonus, amounts))
    if bonuses == len(amounts) and (otherwise or stats.keys() & {"reflex", "initiative"}):
        return True
    if any(not is_a_bonus(score) for score in scores):
        return otherwise and bonuses >= len(amounts) / 2
    return 2 * (bonuses + len(scores)) > len(amounts) + len(scores) or (otherwise and not amounts)


def is_a_bonus(amount: Amount) -> bool:
    """A dash only separates in "FO - 11" and "Broadsword-15"."""
    return amount.sign > 0 or (amount.sign < 0 and not amount.spaced and amount.number < _LOWEST_DASHED)


class Statistics:
    """Each method says whether it took the value. The first one given for anything stands."""

    def __init__(self, text: str, is_d20: bool) -> None:
        self.attributes: dict[str, float] = {}
        self.armor: dict[str, tuple[int, ...]] = {}
        self.traits: dict[tuple[str, str], Trait] = {}
        self.lost: dict[str, int] = {}
        self.parry_kind = ""
        self.meant_by_pf = "fp"
        self._text, self._is_d20 = text, is_d20
        self._is_english = False

    def take(self, item: Item, section: str) -> bool:
        amounts = item.amounts() or item.amounts("BRACKETED")
        if not amounts or amounts[0].number > SHEET_NUMBER or max(amounts[0].more, default=0) > SHEET_NUMBER:
            return False
        label = self._text[item.tags[0].start : item.tags[0].end]
        if self._is_d20:
            return self._take_d20(item.key, label, amounts, section)
        self._is_english = (self._is_english or fold(label) in ("st", "dx")) and fold(label) != "pf"
        is_passive_defense = self._is_english and fold(label) == "pd"
        key, amount = self.meant_by_pf if item.key == "pool" else item.key, amounts[0]
        is_in_doubt = any(not each.is_tabbed and not each.sign for each in amounts[1:])
        if key in ("hp", "fp") and not is_passive_defense and not is_in_doubt:
            return self._take_pool(key, amounts)
        if key not in (*LEVELS, *MEASURES, *FIGURES, "load") or is_in_doubt or is_passive_defense or amount.is_a_span:
            return False
        if key == "sm":
            is_sized = amount.sign or not amount.number or fold(label) in ("sm", "md")
            return bool(is_sized) and self._set(key, amount.signed)
        if (is_a_bonus(amount) and key != "db") or (key == "tl" and amount.number > _HIGHEST_TL):
            return False
        if key == "ht" and amount.more:
            self._set("hp", amount.more[0])  # The third edition's "HT 12/20".
        self.parry_kind = self.parry_kind or amount.kind
        return self._set(key, amount.number)

    def cover(self, amount: Amount, places: list[str]) -> bool:
        figures = (int(amount.number), *amount.more[:1])
        if (
            self._is_d20
            or amount.number != figures[0]
            or amount.sign < 0
            or not 0 <= min(figures) <= max(figures) <= SHEET_NUMBER
        ):
            return False
        located = [location for place in places for location in place.split("+")] or [EVERYWHERE]
        return all(self.armor.setdefault(location, figures) == figures for location in located)

    def add(self, trait: Trait) -> bool:
        return self.traits.setdefault((trait.key, fold(trait.specialization)), trait).level == trait.level

    def _take_d20(self, key: str, label: str, amounts: list[Amount], section: str) -> bool:
        amount, name = amounts[0], displayable(label)
        if amount.number != int(amount.number):
            return key == "load" and self._set(key, amount.number)
        if key in ("hp", "pool"):
            return self._take_pool("hp", amounts)
        if key == "load":
            return self._set(key, amount.number)
        if key == "armor_class":
            return not is_a_bonus(amount) and self.add(Trait(name, key, int(amount.number)))
        if (
            key in SCORES
            and (section != "saves" or amounts[1:] or amount.number >= _LOWEST_DASHED)
            and not is_a_bonus(amount)
        ):
            modifier = (int(amount.number) - 10) // 2
            if len(amounts) > 2 and amounts[1].signed == modifier != amounts[2].signed:
                self.add(Trait(name, key + SAVE, int(amounts[2].signed), kind="bonus"))
            return self._set(SCORES[key], amount.number) and self.add(Trait(name, key, modifier, kind="bonus"))
        key += SAVE * (key in SCORES and section == "saves")
        return key.removesuffix(SAVE) in _D20_BONUSES and self.add(Trait(name, key, int(amount.signed), kind="bonus"))

    def _take_pool(self, key: str, amounts: list[Amount]) -> bool:
        """ "7/10" is what is left, and the most."""
        left = amounts[0].number
        full = (
            amounts[0].more[0]
            if amounts[0].more
            else max(each.number for each in amounts if each.sign >= 0 or each is amounts[0])
        )
        if is_a_bonus(amounts[0]) or full < left or not self._set(key, full):
            return False
        if amounts[0].more:
            self.lost[key] = int(full - left)
        return True

    def _set(self, key: str, value: float) -> bool:
        is_whole = value == int(value) or key in MEASURES or key == "load"
        return is_whole and self.attributes.setdefault(key, value) == value
