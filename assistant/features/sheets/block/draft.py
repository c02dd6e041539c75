"""Gives each item of a block its meaning, by the heading that it is under and by what stands beside it."""

import re
from typing import Any

from msgspec.structs import replace

from assistant.features.sheets.block.amounts import Harm
from assistant.features.sheets.block.gear import is_a_belonging, things_in
from assistant.features.sheets.block.items import Item
from assistant.features.sheets.block.proficiency import proficient_in
from assistant.features.sheets.block.rows import USUAL_LEVELS, Row, advantage_of, trait_of, weapons_of
from assistant.features.sheets.block.statistics import Statistics
from assistant.features.sheets.block.words import ADVANTAGE_LISTS, LEVEL_LISTS, any_of, is_listed, lexicon
from assistant.language.arms import only_adds
from assistant.language.skills import trait_key
from assistant.limits import ITEMS
from assistant.model.names import displayable, fold
from assistant.model.sheet import KNOWN_SPELL, Advantage, Sheet, Trait, Weapon
from assistant.model.sheet import Item as Thing
from assistant.rules.skills import DEFENSE_SKILLS
from assistant.rules.strength import strength_damage

_NOTHING = Item("LINE", [])
_OF_A_WEAPON = ("parry", "block", "st", "tl", "unkept")
_HIGHEST_ADVANTAGE_LEVEL = 9
_LONGEST_STRAY_NAME = 4
_LOOK_AHEAD = 14
_FEWEST_STATS = 4
_PURSE = re.compile(r"(?:^|(?<=[,;.])) *(?:[^\W\d]+:? ){0,2}([$€£] ?\d+|\d+ [^\d,;.\n]{1,20}?) *(?=[,;.]|$)", re.M)


class Draft:
    def __init__(self, text: str, items: list[Item], is_d20: bool, section: str) -> None:
        self.section = section
        self._text, self._items = text, items
        self._places = {item: at for at, item in enumerate(items)}
        self._is_d20 = is_d20
        self._is_typed = "\n" not in text and all(len(item.of("WORD")) <= 2 * _LONGEST_STRAY_NAME for item in items)
        self._has_skill_list = any(item.kind == "HEADING" and item.key == "skills" for item in items)
        self._costs_are_bracketed = any(
            each.sign < 0 for item in items if item.kind == "entry" for each in item.amounts("BRACKETED")
        )
        self._stats = Statistics(text, self._is_d20)
        labels = {item.key for item in items if item.kind == "stat"}
        self._stats.meant_by_pf = "hp" if "fp" in labels and "hp" not in labels else "fp"
        self._armed: list[Row] = []
        self._advantages: dict[str, Advantage] = {}
        self._strength_damage: dict[str, str] = {}
        self._left: list[tuple[int, int]] = []
        self._row: Row | None = None
        self._is_inline = self._has_entries = self._speaks_of_armor = False
        readers = {
            "stat": self._stat, "entry": self._entry, "figure": self._figure, "cover": self._cover,
            "stray": self._stray, "HEADING": self._heading, "DAMAGE": self._damage, "LINE": self._line,
        }  # fmt: skip
        for at, item in enumerate(items):
            if item.kind in readers:
                readers[item.kind](item, at)
        self._close(len(items))
        self._things = self._take_gear()

    def sheet(self, name: str) -> Sheet:
        stats = self._stats
        weapons = self._weapons()
        return Sheet(
            displayable(name),
            "d20" if self._is_d20 else "gurps",
            {key: value for key, value in stats.attributes.items() if key != "load"},
            tuple(stats.traits.values()),
            weapons,
            self._strength_damage.get("thrust", ""),
            self._strength_damage.get("swing", ""),
            stats.lost.get("fp", 0),
            stats.lost.get("hp", 0),
            stats.attributes.get("load", 0),
            advantages=tuple(self._advantages.values()),
            armor=stats.armor,
            items=self._things,
            counts_db=any(
                map(self._is_included, [item for item in self._items if item.kind == "stat" and item.key == "db"])
            ),
        )

    def unread(self) -> tuple[str, ...]:
        """Neighbours on a line are one piece."""
        spans: list[tuple[int, int]] = []
        for start, end in sorted(self._left):
            between = self._text[spans[-1][1] : start] if spans else "\n"
            if "\n" in between or re.search(r"\w{4}|\d", between):
                spans.append((start, end))
            else:
                spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        pieces = (displayable(self._text[start:end]) for start, end in spans if not self._describes(start, end))
        return tuple(each for each in pieces if fold(each) and not is_listed(fold(each), "with"))

    def _take_gear(self) -> tuple[Thing, ...]:
        """A line of gear in which nothing else was found, and any money or supplies that stand alone."""
        things: dict[str, Thing] = {}
        for start, end in (each.span for each in self._items if each.kind == "HEADING"):
            line = self._text[end:].partition("\n")[0]
            inside = [span for span in self._left if end <= span[0] < end + len(line)]
            entries = [each for each in self._items if each.kind == "entry" and end <= each.span[0] < end + len(line)]
            is_free = all(any(first <= each.span[0] < last for first, last in inside) for each in entries)
            is_gear = is_listed(fold(self._text[start:end]), "gear")
            if is_gear and is_free and (found := things_in(line.lstrip(" :"))):
                things |= {fold(each.name): each for each in found}
                self._left = [span for span in self._left if span not in inside]
        for purse in _PURSE.finditer(self._text):
            found = things_in(purse[1])
            is_left = any(start < purse.end() and purse.start() < end for start, end in self._left)
            if is_left and found and is_a_belonging(found[0]):
                things[found[0].name] = found[0]
                self._left = [span for span in self._left if not purse.start() <= span[0] < purse.end()]
        return tuple(things.values())[:ITEMS]

    def _describes(self, start: int, end: int) -> bool:
        """A trade or a race before a whole character's statistics, whose loss needs no warning."""
        stats = [item for item in self._items if item.kind == "stat" and item.key != "unkept"]
        if len(stats) < _FEWEST_STATS or end > stats[0].span[0]:
            return False
        levels = [item.span for item in self._items if item.kind == "figure" and item.key == "level"]
        levels += [each.span() for each in re.finditer(rf"\d+ ?-?{any_of('points')}", self._text.lower())]
        digits = [at for at in range(start, end) if re.match(r"\d(?!\d?[°º])", self._text[at : at + 3])]
        return all(any(first <= at < last for first, last in levels) for at in digits)

    # Items

    def _heading(self, item: Item, at: int) -> None:
        self._close(at)
        self.section, self._has_entries = item.key, False
        self._is_inline = self._beside(at, 1).kind != "LINE"
        self._speaks_of_armor = item.key == "attributes"

    def _line(self, item: Item, at: int) -> None:
        following = self._beside(at, 1)
        goes_on = following.kind in ("figure", "DAMAGE") or bool(following.of("USAGE") and following.kind == "stray")
        if item.key or not goes_on:
            self._close(at)
        if (item.key and self._has_entries) or (self._is_inline and self.section not in ("skills", "spells")):
            self.section = ""

    def _stat(self, item: Item, at: int) -> None:
        row, amounts = self._row, item.amounts()
        if self._is_d20 and self.section in LEVEL_LISTS and len(item.tags) == 1:
            self._close(at)
            if self._is_proficient(self._text[slice(*item.span)]):
                return
        is_priced = item.key == "unkept" and self.section == "weapons"
        if row and item.key in _OF_A_WEAPON and (row.harms or is_priced or self._is_followed_by_damage(at)):
            if amounts and item.key != "unkept" and (row.harms or item.key != "st"):
                row.figures.setdefault(item.key, amounts[0])
            if item.key != "st" or self._beside(at, 1).key != "dx":
                return
        is_low = bool(amounts) and amounts[0].number < USUAL_LEVELS.start and not self._is_d20
        is_listed = self.section in ADVANTAGE_LISTS and is_low and self._beside(at, -1).kind != "stat"
        if (is_listed and item.key not in ("dr", "db", "sm", "tl")) or (item.key == "charisma" and not self._is_d20):
            self._entry(item, at)
            return
        worn = row if row and not row.entry.amounts() and self._items[at - 1].kind != "LINE" else None
        worn = None if worn and fold(worn.name) in lexicon("advantage").meanings else worn
        if item.key == "db" and worn and any(trait_key(word.word) == "shield" for word in worn.words):
            self._row = None
        is_in_a_sentence = row is not None and not row.is_a_name and self._beside(at, -1) is row.entry
        is_in_a_sentence |= all(
            each.kind == "entry" for each in self._items[at - 1 : at + 2 : 2]
        ) and self._counts_things(at + 1, "stat")
        if item.key == "dr" and amounts and worn and not worn.harms:
            self._row = None
        self._close(at)
        if (
            self._beside(at, -1).kind == "LINE"
            and not (self._is_d20 and self.section in LEVEL_LISTS)
            and item.key != "dr"
        ):
            self.section = "attributes" if self.section == "attributes" else ""
        self._speaks_of_armor = item.key == "dr"
        if item.key == "dr" and amounts:
            is_taken = self._armor(item, worn)
        else:
            is_taken = (not is_in_a_sentence or self._beside(at, 1).kind == "stat") and self._stats.take(
                item, self.section
            )
        if not is_taken:
            self._left.append(item.span)

    def _armor(self, item: Item, worn: Row | None) -> bool:
        places = [tag.value for tag in item.of("PLACE", "AT_PLACE")]
        words = [word.word for word in worn.words] if worn else []
        if any(trait_key(word) == "shield" for word in words):
            return False
        self._left += [
            (tag.start, tag.end) for tag in item.of("DETAIL") if re.search(r"\d", self._text[tag.start : tag.end])
        ]
        places = places or [place for word in words[:2] if (place := lexicon("place").meanings.get(word))]
        return self._stats.cover(item.amounts()[0], places)

    def _cover(self, item: Item, at: int) -> None:
        amounts, places = item.amounts(), [tag.value for tag in item.of("PLACE")]
        if not (self._speaks_of_armor and amounts and self._stats.cover(amounts[0], places)):
            self._left.append(item.span)

    def _entry(self, item: Item, at: int) -> None:
        row = self._row
        is_waiting = row is not None and not row.harms and self._has_a_level(row) and self._is_followed_by_damage(at)
        is_an_aside = not item.amounts() and self._text[item.tags[0].start].islower()
        if is_waiting and is_an_aside and self._beside(at, 1).kind != "DAMAGE" and self.section not in LEVEL_LISTS:
            return  # The "one target" between an attack's bonus and its damage.
        self._close(at)
        self._has_entries = True
        usages = [self._text[tag.start : tag.end] for tag in item.of("USAGE") if tag.value != "other"]
        self._row = Row(self._text, [item], self.section, {}, [], "".join(usages[:1]))

    def _figure(self, item: Item, at: int) -> None:
        value = item.tags[-1].value if len(item.tags) > 1 and item.tags[-1].type != "QUANTITY" else None
        if self._row and value is not None:
            self._row.items.append(item)
            self._row.figures.setdefault(item.key, value)
        elif item.key == "level" and self._is_d20 and item.amounts() and self._is_typed:
            name = displayable(self._text[item.tags[0].start : item.tags[0].end])
            amount = item.amounts()[0]
            self._stats.add(Trait(name, trait_key(name), int(amount.signed), kind="bonus" if amount.sign else "skill"))
        elif item.key != "damage":
            self._left.append(item.span)

    def _stray(self, item: Item, at: int) -> None:
        row, tag = self._row, item.tags[0]
        if tag.type == "USAGE" and row and tag.value != "other" and (row.harms or self._has_a_kind(at + 1)):
            row.usage = self._text[tag.start : tag.end]
        elif (
            tag.type in ("NUMBER", "BRACKETED")
            and row
            and not row.harms
            and not self._has_a_level(row)
            and (
                self._beside(at, 1).kind in ("DAMAGE", "stray", "figure")
                and tag.value.number < USUAL_LEVELS.stop
                and self._is_followed_by_damage(at)
            )
        ) or (tag.type == "BRACKETED" and row and self._items[at - 1].kind == "DAMAGE" and not self._has_a_level(row)):
            row.figures["level"] = tag.value
        elif row and (row.harms or self.section == "weapons" or self._is_followed_by_damage(at)):
            row.items.append(item)
        elif tag.type not in ("USAGE", "COST") and not (self._beside(at, -1).kind == "stat" and tag.type != "NUMBER"):
            self._left.append(item.span)

    def _damage(self, item: Item, at: int) -> None:
        harm: Harm = item.key
        row, previous = self._row, self._beside(at, -1)
        usage = next((tag.value for tag in previous.of("USAGE")[-1:] if previous.kind == "stray"), "")
        is_a_pair = previous.kind == "figure" and self._beside(at, 1).kind == "DAMAGE" and not self._has_a_kind(at + 1)
        is_of_a_weapon = bool(row and row.harms) and not (usage and row and row.harms[-1][1].kind)
        if not harm.kind and not self._is_d20 and not is_of_a_weapon:
            if usage in ("thrust", "swing") or is_a_pair:
                self._close(at)
                self._strength_damage.setdefault(usage or "thrust", displayable(harm.written()))
                return
            if not row and previous.kind == "DAMAGE" and "thrust" in self._strength_damage:
                self._strength_damage.setdefault("swing", displayable(harm.written()))
                return
        is_added = (
            row is not None and bool(row.harms) and (self._is_d20 or not harm.kind or self._items[at - 1].key == "-")
        )
        if row is None or is_added:
            self._left.append(item.span)
            return
        row.items.append(item)
        row.harms.append((row.usage, harm))
        row.usage = ""

    # Rows

    def _close(self, at: int) -> None:
        """`at` is where the next row starts."""
        row, self._row = self._row, None
        if row and not (self._arm(row) if row.harms else self._list(row, at)):
            self._left.append((row.entry.span[0], row.items[-1].span[1]))

    def _arm(self, row: Row) -> bool:
        weapons = weapons_of(row, self._is_d20)
        has_a_level, has_a_kind = weapons[0].level is not None, bool(row.harms[0][1].kind)
        is_labelled = row.section == "weapons" or "damage" in row.figures or self._is_typed
        stands_alone = self._beside(self._places[row.entry], -1).kind == "LINE" and row.name[:1].isupper()
        is_labelled |= stands_alone and len(row.items) == 2 and not row.section and len(row.words) < _LONGEST_STRAY_NAME
        is_short = len(row.words) <= _LONGEST_STRAY_NAME
        is_named = row.is_a_name or (
            weapons[0].name != row.name and len(weapons[0].name.split()) <= _LONGEST_STRAY_NAME
        )
        is_plain = (
            ((has_a_level or "accuracy" in row.figures) and has_a_kind)
            or "accuracy" in row.figures
            or ((has_a_level or has_a_kind or is_labelled) and is_named)
        )
        if not is_plain or not (has_a_level or is_short or row.section == "weapons" or not self._is_d20):
            return False
        if (
            self._is_d20
            and not has_a_level
            and not (self._is_typed or "damage" in row.figures or only_adds(weapons[0]))
        ):
            return False
        self._armed.append(row)
        is_a_skill_too = self._is_typed or row.is_known or (not row.section and not self._is_d20 and has_a_kind)
        if row.section != "weapons" and row.entry.amounts() and has_a_level and is_a_skill_too:
            kind: Any = "bonus" if self._is_d20 else "skill"
            self._stats.add(Trait(weapons[0].name, trait_key(weapons[0].name), weapons[0].level or 0, row.detail, kind))
        if row.section in LEVEL_LISTS and not self._is_typed:
            self.section = ""
        return True

    def _list(self, row: Row, at: int) -> bool:
        section, bare = row.section, row.entry.amounts()
        is_an_advantage = fold(row.name) in lexicon("advantage").meanings or row.entry.kind == "stat"
        is_high = any(
            each.sign <= 0 and each.number > _HIGHEST_ADVANTAGE_LEVEL and not each.is_tabbed for each in bare[:1]
        )
        is_skilled = (
            is_high and not is_an_advantage and (row.is_known or self._is_typed) and (bare[0].sign == 0 or row.is_known)
        )
        if (
            not self._is_d20
            and (section in ADVANTAGE_LISTS or (is_an_advantage and section != "other"))
            and not is_skilled
        ) and (section not in LEVEL_LISTS or not is_high):
            advantage = advantage_of(row, self._costs_are_bracketed)
            is_kept = row.is_a_name and (len(row.words) <= _LONGEST_STRAY_NAME + 2)
            return is_kept and bool(self._advantages.setdefault(fold(advantage.title), advantage))
        if self._is_d20 and bare and is_listed(fold(row.name), "spell_dc"):
            name = f"{row.name} {bare[0].number:g}"
            return bool(self._advantages.setdefault(fold(name), Advantage(name, "")))
        trait = trait_of(row, self._is_d20, self._is_typed and not self._counts_things(at))
        if trait is None and self._is_d20 and section == "spells" and not bare:
            return row.is_a_name and bool(self._advantages.setdefault(fold(row.name), Advantage(row.name, KNOWN_SPELL)))
        if trait is None and self._is_d20 and section in LEVEL_LISTS and not bare:
            return self._is_proficient(row.name)
        if trait is None or not row.is_a_name or not self._is_a_skill(row, trait, at):
            return False
        return self._stats.add(trait)

    def _is_proficient(self, name: str) -> bool:
        stated = [each.amounts() for each in self._items if each.kind in ("figure", "stat") and each.key == "level"]
        level = next((int(amounts[0].number) for amounts in stated if amounts and not amounts[0].sign), 1)
        scores = Sheet("", "d20", traits=tuple(self._stats.traits.values()))
        trait = proficient_in(name, scores, self.section == "saves", level)
        return trait is not None and self._stats.add(trait)

    def _is_a_skill(self, row: Row, trait: Trait, at: int) -> bool:
        if row.is_known and not (
            self._is_d20 and self._has_skill_list and row.section in ("", "weapons", "attributes")
        ):
            return row.section != "other" or self._is_d20 or trait.level in USUAL_LEVELS
        if self._is_d20 and row.entry.amounts("BRACKETED") and not row.entry.amounts():
            return any(each.sign for each in row.entry.amounts("BRACKETED"))  # "Javelins (3)" are counted.
        if self._is_d20 and "level" in row.figures and not row.entry.amounts() and not self._stats.attributes:
            return False  # "nana guerriera livello 3", before the statistics.
        is_unsigned = self._is_d20 and not self._is_typed and not any(each.sign for each in row.entry.amounts())
        if (is_unsigned and "level" not in row.figures) or self._runs_on(row):
            return False
        if self._counts_things(at) or (row.section in ("other", "attributes", "weapons") and not self._is_typed):
            return False
        if row.name.islower() and self._items[self._places[row.entry] - 1].of("QUANTITY", "DAMAGE"):
            return False
        if row.section in LEVEL_LISTS or self._is_typed:
            return self._is_d20 or self._is_typed or trait.level in USUAL_LEVELS
        is_plausible = self._is_d20 or trait.level in USUAL_LEVELS
        is_short = len(row.words) <= _LONGEST_STRAY_NAME and not row.name.isupper()
        return (
            is_plausible
            and is_short
            and not self._has_skill_list
            and (bool(self._stats.attributes) or not any(item.kind == "stat" for item in self._items))
        )

    def _weapons(self) -> tuple[Weapon, ...]:
        weapons: dict[str, Weapon] = {}
        for row in self._armed:
            row.harms = [(usage, self._from_strength(self._as_meant(harm, row))) for usage, harm in row.harms]
            for weapon in weapons_of(row, self._is_d20):
                known = weapons.setdefault(fold(weapon.title), weapon)
                if len(weapon.further) > len(known.further):
                    weapons[fold(weapon.title)] = weapon
                elif known.damage != weapon.damage and not self._is_d20:
                    weapons.setdefault(
                        fold(f"{weapon.title} {weapon.damage}"),
                        replace(weapon, usage=row.detail or row.harms[0][1].said or weapon.damage),
                    )
        listed = list(weapons.values())
        melee = [at for at, weapon in enumerate(listed) if not weapon.is_ranged]
        if self._stats.parry_kind in ("U", "F") and melee and not listed[melee[0]].parry_kind:
            listed[melee[0]] = replace(listed[melee[0]], parry_kind="U" if self._stats.parry_kind == "U" else "F")
        return tuple(listed)

    def _as_meant(self, harm: Harm, row: Row) -> Harm:
        """Said of a spear or an arrow, "perforante" is impaling: only bullets pierce."""
        keys = {trait_key(word.word) for word in row.words}
        is_pointed = not keys.isdisjoint((*DEFENSE_SKILLS["parry"], "bow", "crossbow"))
        is_loose = harm.kind == "pi" and is_listed(fold(harm.said), "loosely_piercing")
        return replace(harm, kind="imp") if is_pointed and is_loose and not self._is_d20 else harm

    def _from_strength(self, harm: Harm) -> Harm:
        if not harm.base:
            return harm
        own = strength_damage(int(self._stats.attributes.get("st", 10)), "swing" if harm.base == "sw" else "thrust")
        return replace(harm, count=own.dice, adds=own.adds + harm.adds) if own else harm

    # Looking about

    def _beside(self, at: int, way: int) -> Item:
        """Past any marks on the line."""
        at += way
        while 0 <= at < len(self._items) and self._items[at].kind == "BREAK":
            at += way
        return self._items[at] if 0 <= at < len(self._items) else _NOTHING

    def _is_included(self, item: Item) -> bool:
        """ "Block 11 (includes DB 2)"."""
        start, end = item.span
        return bool(re.search(any_of("included"), self._text[max(0, start - _LOOK_AHEAD) : end + _LOOK_AHEAD].lower()))

    def _has_a_level(self, row: Row) -> bool:
        return "level" in row.figures or bool(row.entry.of("NUMBER", "BRACKETED"))

    def _has_a_kind(self, at: int) -> bool:
        following = next((item for item in self._items[at : at + 3] if item.kind == "DAMAGE"), None)
        return following is not None and bool(following.key.kind)

    def _is_followed_by_damage(self, at: int) -> bool:
        """Before the line ends, or anything else gets a name and a level."""
        for item in self._items[at + 1 : at + _LOOK_AHEAD]:
            is_named = item.kind == "entry" and (item.amounts() or self._text[item.tags[0].start].isupper())
            if item.kind in ("LINE", "HEADING") or is_named or (item.kind == "stat" and item.key not in _OF_A_WEAPON):
                return False
            if item.kind == "DAMAGE":
                return self._is_d20 or bool(item.key.kind)
        return False

    def _runs_on(self, row: Row) -> bool:
        """Unknown words and numbers follow each other with no mark between: "feeds 45 people with 2 sacks"."""
        at = self._places[row.entry]
        beside = [each for each in self._items[max(at - 1, 0) : at + 2] if each.kind == "entry"]
        rows = [Row(self._text, [each], "", {}, [], "") for each in beside if each is not row.entry]
        is_odd = any(each.number not in USUAL_LEVELS for item in beside for each in item.amounts())
        return is_odd and any(other.name[:1].islower() and not other.is_known for other in rows)

    def _counts_things(self, at: int, kind: str = "entry") -> bool:
        """The number that ends a row is followed at once by words with no number of their own: "has 2 daughters"."""
        if not 0 < at < len(self._items) or self._items[at].kind != "entry" or self._items[at - 1].kind != kind:
            return False
        is_a_noun = self._text[self._items[at].tags[0].start].islower() or self.section not in LEVEL_LISTS
        return not self._items[at].amounts() and is_a_noun
