"""Gives each piece of a sheet's text its terminal of block.lark. A word is a label only where a value follows it."""

import re
from bisect import bisect_left
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from assistant.features.sheets.block.amounts import Amount, amount_at, figure_at, harm_at
from assistant.features.sheets.block.words import ADVANTAGE_LISTS, LEVEL_LISTS, found_at, is_doubtful, is_listed
from assistant.language.numbers import unit_of, with_number_words
from assistant.language.scanner import Token, scan
from assistant.rules.character import PRIMARY

_NOTHING = Token("", "", 0, 0)
_STARTS = ("BREAK", "LINE", "HEADING")
_IN_A_NAME = ("WORD", "DETAIL", "USAGE")
_CONTROLLING = (*PRIMARY, "will", "per")
_PAGE = re.compile(r"(?:B|M|MA|DF|HT|LT|UT)\d{2,3}\b|pp?\. ?B?\d+")
_MODEL = re.compile(r"[A-Z]{1,3}-?\d{1,4}(?:[A-Z]\d?)?(?![\w+])")
_CALIBRE = re.compile(r"(?<![^\s(])\.\d{2,3}(?:-\d\d)?\b")
_BEFORE_DAMAGE = re.compile(r"(?: [^\W\d]+){0,2}(?P<level> \d{1,2})?[,:]? \(?(?:[^\W\d]+ )?\d+d")
_HIGHEST_LEVEL = 30
_MONEY = ("$", "€", "£")
_LONGEST_BRACKET = 40
_LONGEST_ABBREVIATION = 3
_LARGEST_RELATIVE_LEVEL = 6


class Tagger:
    def __init__(self, text: str, lang: str, section: str) -> None:
        self._text, self._lang, self._section = text, lang, section
        self._tokens = scan(text) if "\n" in text else _with_spelled_values(scan(text), lang)
        self._starts = [token.start for token in self._tokens]
        self._tags: list[Token] = []
        self._follows_damage = False
        self._opener = ""
        """The tag that the present entry began with, or the key of its statistic."""

    def run(self) -> list[Token]:
        readers = {"WORD": self._word, "NUMBER": self._number, "SIGN": self._sign, "DICE": self._damage}
        readers["OPEN"] = self._bracket
        at = 0
        while at < len(self._tokens):
            at = max(at + 1, readers.get(self._tokens[at].type, self._mark)(at))
        return self._tags

    # Each reader returns the index of the first token that it has not taken.

    def _word(self, at: int) -> int:
        token = self._tokens[at]
        if end := self._model(at):
            return end
        if self._previous != "BREAK" and (page := _PAGE.match(self._text, token.start)):
            return self._index(page.end())
        known = found_at(self._tokens, at, "known")[1]
        labels = {section: found_at(self._tokens, at, section) for section in ("stat", "figure", "heading")}
        if labels["figure"][0] and (end := found_at(self._tokens, at, "cues", "added_damage")[1]):
            return self._add("WORD", at, end)  # The "attacco" of "attacco furtivo 1d6" is no label.
        if known > max(end for _, end in labels.values()) and not self._is_before_dice(at):
            is_led = self._previous == "WORD" and any(is_listed(self._tags[-1].word, key) for key in ("with", "and"))
            if is_led and (self._text[token.start].isupper() or self._value_at(self._past_leaders(known))):
                self._tags[-1] = replace(self._tags[-1], type="BREAK", value=",")
                self._opener = ""
            elif self._text[token.start].isupper() and self._is_in_a_sentence():
                self._add("BREAK", at, at, ",")
            return self._add("WORD", at, known)
        for read in (self._tech_level, self._relative_level, self._worded_damage, self._usage):
            if end := read(at):
                return end
        readers = {"stat": self._stat, "figure": self._figure, "heading": self._heading}
        for section, (key, end) in sorted(labels.items(), key=lambda label: -label[1][1]):
            if key and (past := readers[section](at, key, end)):
                return past
        return self._place(at) or self._link(at) or self._add("WORD", at, at + 1)

    def _model(self, at: int) -> int:
        """The "M1911" or "AK-47" of a weapon's name."""
        token = self._tokens[at]
        found = _MODEL.match(self._text, token.start)
        if not found or token.word == "b" or self._section == "spells" or self._peek(at + 1).type == "DICE":
            return 0
        is_a_label = any(found_at(self._tokens, at, section)[0] for section in ("stat", "figure", "known"))
        is_armed = _BEFORE_DAMAGE.match(self._text, found.end())
        return self._add("WORD", at, self._index(found.end())) if is_armed and not is_a_label else 0

    def _model_number(self, at: int) -> int:
        """A calibre, or a number in a weapon's name that cannot be its level: ".38", "Beretta 92", "Glock 17 14"."""
        token = self._tokens[at]
        calibre = _CALIBRE.match(self._text, token.start - 1) if token.start else None
        armed = _BEFORE_DAMAGE.match(self._text, calibre.end() if calibre else token.end)
        if not armed or found_at(self._tokens, at + 1, "list", "unit")[0]:
            return 0
        if calibre:
            end = self._add("WORD", at, self._index(calibre.end()))
            self._tags[-1].start -= 1
            return end
        is_named = self._previous == "WORD" and self._text[self._tags[-1].end : token.start] == " "
        is_no_level = token.value > _HIGHEST_LEVEL or armed.start("level") == token.end
        is_a_skill = self._tags and found_at(scan(self._tags[-1].word), 0, "known")[0] and not armed["level"]
        return self._add("WORD", at, at + 1) if is_named and is_no_level and not is_a_skill else 0

    def _stat(self, at: int, key: str, end: int) -> int:
        value = self._past_leaders(end)
        is_placed = key == "dr" and self._value_at(self._past_leaders(self._past_place(value)))
        if none := found_at(self._tokens, value, "list", "none")[1]:
            return none if self._previous not in _IN_A_NAME else 0
        if key == "level" or not (self._value_at(value) or is_placed):
            return 0
        typed = self._quote(at, end)
        is_short = len(typed) <= _LONGEST_ABBREVIATION
        if is_doubtful(self._tokens[at].word) and not typed.isupper() and self._counts_things(value):
            return 0
        is_led = self._previous == "WORD" and is_listed(self._tags[-1].word, "with")
        if self._previous in _IN_A_NAME and not is_led and (not is_short or (typed.islower() and is_doubtful(typed))):
            return 0
        self._add("STAT", at, end, key)
        return value

    def _figure(self, at: int, key: str, end: int) -> int:
        value = self._past_leaders(end)
        is_a_heading = bool(found_at(self._tokens, at, "heading")[0])
        typed = self._quote(at, end)
        may_be_named = is_a_heading or (typed.istitle() and len(typed) > _LONGEST_ABBREVIATION + 2 and key != "level")
        if self._previous in _IN_A_NAME and may_be_named and end == at + 1 and self._peek(end).type != "COLON":
            return 0  # "Innate Attack 15"
        if key == "damage":
            has_dice = any(self._is_before_dice(each - 1) for each in range(value, value + 3))
            if not has_dice and self._value_at(value) and self._is_before_dice(value + 3):
                return self._figure(at, "level", end)  # "Hit: 14", and then "Dmg: 1d"
            if has_dice or (self._peek(end).type == "COLON" and self._previous not in _IN_A_NAME):
                self._add("FIGURE", at, end, key)
                self._tags.append(Token("NAME", "", self._tags[-1].end, self._tags[-1].end, ""))
                return value
        elif key == "level" and self._value_at(value):
            self._add("FIGURE", at, end, key)
            return value
        elif key == "level" and self._previous == "NUMBER" and self._peek(value).type != "WORD":
            self._tags.insert(-1, replace(self._tags[-1], type="FIGURE", value=key))  # "13 to hit"
            return end
        elif key in ("level", "skill") and self._peek(end).type == "COLON" and self._follows_damage:
            return self._named_skill(at, end)
        elif key != "level" and (written := figure_at(self._text, self._peek(value).start or len(self._text))):
            self._add("FIGURE", at, end, key)
            past = self._index(self._peek(value).start + len(written))
            self._add("NAME", value, past, written)
            return found_at(self._tokens, past, "list", "unit")[1] or past
        return 0

    def _named_skill(self, at: int, end: int) -> int:
        """GCA's "Skill:Staff"."""
        key, past = found_at(self._tokens, end + 1, "skills")
        self._add("FIGURE", at, end, "skill")
        return self._add("NAME", end + 1, past or min(end + 2, len(self._tokens)), key)

    def _heading(self, at: int, key: str, end: int) -> int:
        past = self._closing(end) + 1 if self._peek(end).type == "OPEN" and self._closing(end) else end
        following = self._peek(past)
        starts = self._previous in _STARTS
        is_dashed = following.type == "SIGN" and self._previous == "LINE" and self._peek(past + 1).type == "WORD"
        if following.type == "COLON" or is_dashed:
            is_one = not self._value_at(past + 1) or key in ("other", "weapons") or self._peek(past + 2).type == "WORD"
            is_one &= self._previous not in _IN_A_NAME or self._section in ADVANTAGE_LISTS or key in ADVANTAGE_LISTS
        elif not following.type or "\n" in following.word:
            is_one = self._previous == "LINE" and (
                past == end or self._text[self._tokens[end].start] != "(" or key != "other"
            )
        elif key == "attributes":
            is_one = starts and bool(found_at(self._tokens, past, "stat")[0])
        elif key in ("skills", "spells", "saves", *ADVANTAGE_LISTS):
            is_led = self._previous == "WORD" and self._quote(at, end).islower() and key in ADVANTAGE_LISTS
            is_one = (starts or is_led or self._previous == "NUMBER") and following.type == "WORD" and past == end
        else:
            is_free = key == "other" and self._section not in ADVANTAGE_LISTS and not self._value_at(past)
            is_one = (
                self._previous == "LINE" and past == end and (is_free or bool(found_at(self._tokens, at, "usage")[0]))
            )
            is_one |= starts and key == "weapons" and self._quote(at, end).islower() and following.type == "WORD"
            is_one &= not (key == "other" and self._section in LEVEL_LISTS and found_at(self._tokens, at, "known")[0])
        if not is_one:
            return 0
        self._section = key
        self._add("HEADING", at, end, key)
        return found_at(self._tokens, past, "list", "with")[1] or past

    def _tech_level(self, at: int) -> int:
        key, end = found_at(self._tokens, at, "sheet")
        is_a_suffix = self._peek(at - 1).word == "/" or (self._value_at(end + 1) and self._peek(end).type == "NUMBER")
        if key != "tl" or self._previous not in _IN_A_NAME or not is_a_suffix:
            return 0
        return end + (self._peek(end).type == "NUMBER" and self._peek(end).start - self._peek(end - 1).end <= 1)

    def _relative_level(self, at: int) -> int:
        """The "DX+2" or "IQ/A" between a skill and its level."""
        key, end = found_at(self._tokens, at, "stat")
        follows_a_name = self._opener == "WORD" or (self._previous == "BREAK" and self._tags[-1].value == "-")
        if key not in _CONTROLLING or not follows_a_name or self._quote(at, end).islower() or self._section == "saves":
            return 0
        slash = self._peek(end).word == "/"
        past = found_at(self._tokens, end + slash, "list", "difficulty")[1] or end
        if self._peek(past).type == "SIGN" and self._peek(past + 1).type == "NUMBER":
            is_relative = self._peek(past).value > 0 or self._peek(past + 1).value <= _LARGEST_RELATIVE_LEVEL
            is_attached = self._peek(past).start == self._peek(past - 1).end
            past += 2 * (is_relative and is_attached)
        is_short = len(self._tokens[at].word) <= _LONGEST_ABBREVIATION + 1
        is_listed_so = self._section in LEVEL_LISTS and self._previous in _IN_A_NAME and is_short
        if past == end and not is_listed_so and self._peek(end).word != "[":
            return 0
        if self._previous == "BREAK":
            self._tags.pop()
            self._opener = "WORD"
        return past

    def _worded_damage(self, at: int) -> int:
        """ "sw+2 cut", and a kind of damage that comes before its dice."""
        kind, end = found_at(self._tokens, at, "harm")
        dice = end + (self._peek(end).type == "COLON")
        if kind and self._peek(dice).type == "DICE" and self._previous != "LINE":
            past = self._damage(dice)
            if self._previous == "DAMAGE" and not self._tags[-1].value.kind:
                self._tags[-1].value = replace(self._tags[-1].value, kind=kind, said=self._quote(at, end))
            return past
        found = harm_at(self._text, self._tokens[at].start) if self._tokens[at].word in ("sw", "thr") else None
        return self._damage(at) if found and self._peek(self._past_leaders(at + 1)).type != "DICE" else 0

    def _usage(self, at: int) -> int:
        key, end = found_at(self._tokens, at, "usage")
        following = self._peek(end)
        goes_on = following.type == "WORD" and not any(
            found_at(self._tokens, end, each)[0] for each in ("figure", "stat")
        )
        is_a_figure = found_at(self._tokens, at, "figure")[1] > end or found_at(self._tokens, at, "heading")[1] > end
        value = self._past_leaders(end)
        is_of_a_weapon = self._is_before_dice(value - 1) or (
            key != "other" and found_at(self._tokens, value, "figure")[0]
        )
        if not key or goes_on or is_a_figure or (self._previous in _STARTS and not is_of_a_weapon):
            return 0
        if self._previous == "WORD" and self._value_at(end) and not self._weapon_follows(end):
            return 0  # "Knife Throw 12"
        return self._add("USAGE", at, end, key)

    def _place(self, at: int) -> int:
        key, end = found_at(self._tokens, at, "place")
        if not key:
            is_between = self._opener in ("dr", "NUMBER") and self._past_place(at) > at and self._previous != "WORD"
            return at + 1 if is_between else 0
        if self._opener == "dr" and self._previous in ("NUMBER", "AT_PLACE") and self._tags[-2].type != "PLACE":
            return self._add("AT_PLACE", at, end, key)
        is_led = self._previous in (*_STARTS, "STAT", "PLACE", "NUMBER") and self._value_at(self._past_leaders(end))
        follows = self._opener == "NUMBER" and self._previous in ("NUMBER", "PLACE")
        if not (is_led or follows):
            return 0
        self._add("PLACE", at, end, key)
        return self._past_leaders(end) if is_led else end

    def _link(self, at: int) -> int:
        """Words that only lead to a value, and the "and" between entries."""
        if (end := found_at(self._tokens, at, "list", "deals")[1]) and self._is_before_dice(end - 1):
            return end
        if (
            (end := found_at(self._tokens, at, "list", "link")[1])
            and self._previous in _IN_A_NAME
            and self._value_at(end)
        ):
            return end
        if end := found_at(self._tokens, at, "list", "and")[1]:
            is_in_a_list = self._section in ADVANTAGE_LISTS and self._text[self._peek(end).start].isupper()
            if self._previous not in _IN_A_NAME or is_in_a_list or found_at(self._tokens, end, "stat")[0]:
                return self._add("BREAK", at, end, ",")
        return 0

    def _sign(self, at: int) -> int:
        is_signed = self._peek(at + 1).type == "NUMBER" and not (self._previous == "NUMBER" and self._is_a_bullet(at))
        return self._number(at) if is_signed else self._add("BREAK", at, at + 1, "-")

    def _number(self, at: int) -> int:
        token = self._tokens[at]
        spelled = token.word[0].isalpha()
        if token.type == "NUMBER" and not spelled and (named := self._model_number(at)):
            return named
        amount, end = (not spelled and amount_at(self._text, token.start)) or (Amount(token.value), token.end)
        past = self._index(end)
        following = self._peek(past)
        if following.type == "OPEN" and self._peek(past + 1).type == "DICE" and self._is_an_average(amount):
            return past
        unit = found_at(self._tokens, past, "list", "unit")[1] if "\t" not in self._text[end : following.start] else 0
        is_money = self._text.endswith(_MONEY, 0, token.start) or self._text.startswith(_MONEY, end)
        is_money |= not amount.sign and self._text.startswith(("'", '"', "’"), end)
        is_led = self._previous == "WORD" and is_listed(self._tags[-1].word, "with")
        may_open = self._previous in _STARTS or self._opener == "first" or is_led
        if may_open and not amount.sign and (taken := self._value_first(at, amount, past)):
            return taken
        label = max(found_at(self._tokens, past, section)[1] for section in ("stat", "figure"))
        is_labelled = label >= max(unit, 1)
        if is_money or (unit and not (is_labelled and self._value_at(self._past_leaders(label)))):
            weight = unit_of(following.word, self._lang)
            kilos = amount.number * weight[1] if weight and weight[0] == "weight" else None
            if kilos is not None and self._opener in ("load", "basic_lift"):
                return self._add("NUMBER", at, unit, replace(amount, number=kilos))
            return self._add("QUANTITY", at, unit or past, kilos)
        if following.type == "WORD" and following.start == end and not is_labelled:
            return self._add("WORD", at, past + 1)  # "10G", "9mm"
        return self._add("NUMBER", at, past, amount)

    def _value_first(self, at: int, amount: Amount, past: int) -> int:
        """ "26 punti ferita", "11 FO 13 DE"."""
        past = self._closing(past) + 1 if self._peek(past).word == "[" and self._closing(past) else past
        key, end = found_at(self._tokens, past, "stat")
        skill = found_at(self._tokens, past, "skills")[1] if "\n" not in self._text else 0
        end = max(end, skill)
        has_its_own = self._value_at(self._past_leaders(end)) and not self._is_named_after(end + 1)
        goes_on = self._peek(end).type in ("WORD", "DICE") and not is_listed(self._peek(end).word, "and")
        if not end or key == "unkept" or has_its_own or goes_on:
            return 0
        self._add("WORD" if skill == end else "STAT", past, end, key)
        self._add("NUMBER", at, at + 1, amount)
        self._opener = "first"
        return self._closing(end) + 1 if self._peek(end).type == "OPEN" and self._closing(end) else end

    def _damage(self, at: int) -> int:
        harm, end = harm_at(self._text, self._tokens[at].start) or (None, 0)
        if harm is None:
            return self._add("WORD", at, at + 1)
        past = self._index(end)
        if (harm.count, harm.sides) == (1, "20") and harm.adds:
            self._add("FIGURE", at, at + 1, "level")
            return self._add("NUMBER", at, past, Amount(abs(harm.adds), -1 if harm.adds < 0 else 1))
        word = past + (self._peek(past).type == "CLOSE")
        word = found_at(self._tokens, word, "figure", "damage")[1] or word
        kind, end = found_at(self._tokens, word, "harm")
        is_a_stat = self._value_at(self._past_leaders(end)) and found_at(self._tokens, word, "stat")[0]
        if not kind or is_a_stat or self._peek(end).type == "DICE":
            return self._add("DAMAGE", at, past, harm)
        said = self._quote(word, end)
        marks = re.match(r"\+\+?(?!\w)|-(?![\w(])", self._text[self._tokens[word].start + len(said.rstrip("+-")) :])
        kind += marks[0] if kind == "pi" and marks else ""
        end = (
            self._index(self._tokens[word].start + len(said.rstrip("+-")) + len(kind) - 2) if kind[:2] == "pi" else end
        )
        self._add("DAMAGE", at, end, replace(harm, kind=kind, said=said))
        return found_at(self._tokens, end, "figure", "damage")[1] or end

    def _bracket(self, at: int) -> int:
        close = self._closing(at)
        if not close or self._is_read_through(at, close):
            if self._peek(at + 1).type in ("NUMBER", "WORD") and not found_at(self._tokens, at + 1, "figure")[0]:
                self._add("BREAK", at, at + 1, "(")
            return at + 1
        inner = self._tokens[at + 1 : close]
        numbers = [token for token in inner if token.type == "NUMBER"]
        first = found_at(self._tokens, at + 1, "list", "or_less")[1] or at + 1
        first += self._peek(first).type == "COLON"
        found = amount_at(self._text, self._peek(first).start) if self._value_at(first) else None
        after = self._index(found[1]) if found else 0
        if self._tokens[at].word != "(":
            if found and self._opener == "WORD":
                self._add("COST", at, close + 1, found[0].signed)
        elif found and (
            after == close or first > at + 1 or found_at(self._tokens, after, "list", "or_less")[1] == close
        ):
            self._add("BRACKETED", at, close + 1, found[0])
        elif self._opener in ("dr", "NUMBER") and not numbers and self._places_in(at + 1, close):
            for key in self._places_in(at + 1, close):
                self._add("AT_PLACE" if self._opener == "dr" else "PLACE", at, close + 1, key)
        elif found_at(self._tokens, at + 1, "usage")[1] == close:
            self._add("USAGE", at + 1, close, found_at(self._tokens, at + 1, "usage")[0])
        elif inner and not self._is_a_difficulty(at + 1, close) and (not numbers or self._opener == "dr"):
            self._add("DETAIL", at + 1, close)
        return close + 1

    def _is_read_through(self, at: int, close: int) -> bool:
        """It holds damage, DR or a labelled figure, which count as if there were no bracket."""
        first, last = self._peek(at + 1), close - 1
        if self._opener in ("hp", "pool") or self._tokens[at].word != "(":
            return False
        stats = [found_at(self._tokens, each, "stat") for each in range(at + 1, close)]
        has_armor = any(key in ("dr", "db") and self._value_at(self._past_leaders(end)) for key, end in stats)
        key, end = found_at(self._tokens, at + 1, "figure")
        is_a_figure = (
            key in ("level", "cost", "damage") and self._peek(self._past_leaders(end)).type != "WORD" and end < close
        )
        is_a_pool = first.type == "NUMBER" and last == at + 2 and stats[-1][0] in ("hp", "pool")
        is_armor = self._opener == "dr" and first.type == "NUMBER" and bool(self._places_in(at + 2, close))
        is_a_blow = first.word in ("sw", "thr") and last > at + 1
        has_dice = is_a_blow or any(token.type == "DICE" for token in self._tokens[at : min(close, at + 8)])
        return has_dice or has_armor or is_a_figure or is_a_pool or is_armor

    def _mark(self, at: int) -> int:
        token, following = self._tokens[at], self._peek(at + 1)
        is_tight = (
            self._previous == "WORD" and following.type == "WORD" and following.start - self._peek(at - 1).end <= 3
        )
        is_abbreviated = token.word == "." and is_tight and len(self._peek(at - 1).word) <= _LONGEST_ABBREVIATION
        if "\n" in token.word:
            if token.word[0] == ";" or (self._previous == "BREAK" and self._tags[-1].value in ",;"):
                return self._add("BREAK", at, at + 1, ",")
            return self._add("LINE", at, at + 1, token.word.count("\n") > 1)
        if (token.word in ("/", "&") and is_tight) or (is_abbreviated and self._quote(at - 1, at).istitle()):
            return at + 1
        if (
            token.type == "QUOTE"
            or (token.type == "CLOSE" and self._previous != "WORD")
            or (token.word == "." and following.start == token.end)
        ):
            return at + 1
        leads = token.type == "COLON" or token.word == "|" or (token.word in ",;" and self._peek(at + 2).type != "WORD")
        if leads and self._previous in _IN_A_NAME and self._value_at(at + 1):
            return at + 1
        return self._add("BREAK", at, at + 1, token.word)

    # Looking about

    @property
    def _previous(self) -> str:
        return self._tags[-1].type if self._tags else "LINE"

    def _add(self, tag: str, at: int, end: int, value: Any = None) -> int:
        first, last = self._peek(at), self._peek(max(at, end - 1))
        if tag == "WORD" and self._previous in _IN_A_NAME and "\t" in self._text[self._tags[-1].end : first.start]:
            self._add("BREAK", at, at, "\t")
        if (
            tag in ("STAT", "FIGURE", *_STARTS)
            or not self._opener
            or (tag == "WORD" and self._previous not in _IN_A_NAME)
        ):
            self._opener = value if tag == "STAT" else "" if tag in _STARTS else tag
        self._follows_damage = tag == "DAMAGE" or (self._follows_damage and tag not in ("LINE", "HEADING"))
        self._tags.append(Token(tag, first.word, first.start, max(last.end, first.start), value))
        return end

    def _peek(self, at: int) -> Token:
        return self._tokens[at] if 0 <= at < len(self._tokens) else _NOTHING

    def _index(self, offset: int) -> int:
        return bisect_left(self._starts, offset)

    def _quote(self, at: int, end: int) -> str:
        return self._text[self._tokens[at].start : self._tokens[end - 1].end]

    def _closing(self, at: int) -> int:
        depth = 0
        for end in range(at, min(at + _LONGEST_BRACKET, len(self._tokens))):
            kind = self._tokens[end].type
            depth += (kind == "OPEN") - (kind == "CLOSE")
            if not depth or "\n" in self._tokens[end].word:
                return 0 if depth else end
        return 0

    def _value_at(self, at: int) -> bool:
        return self._peek(at + (self._peek(at).type == "SIGN")).type == "NUMBER"

    def _past_leaders(self, at: int) -> int:
        """What may stand between a label and its value: "FO: 11", "Strength (ST) | 11", "forza a 11"."""
        if self._peek(at).type == "OPEN" and self._peek(at + 1).type == "WORD" and self._peek(at + 2).type == "CLOSE":
            at += 3 * bool(found_at(self._tokens, at + 1, "stat")[0])
        for _ in range(2):
            is_a_cell = self._peek(at).word == "," and self._peek(at).end == self._peek(at + 1).start
            at += is_a_cell or self._peek(at).type == "COLON" or self._peek(at).word in (".", "|", ";")
        linked = found_at(self._tokens, at, "list", "link")[1]
        return linked if linked and self._value_at(linked) else at

    def _past_place(self, at: int) -> int:
        """With the little words before it: "on the torso". Where there is none, `at`."""
        for start in range(at, at + 3):
            if end := found_at(self._tokens, start, "place")[1]:
                return end
            if self._peek(start).type != "WORD" or len(self._peek(start).word) > _LONGEST_ABBREVIATION + 2:
                break
        return at

    def _places_in(self, at: int, end: int) -> list[str]:
        return [key for each in range(at, end) if (key := found_at(self._tokens, each, "place")[0])]

    def _is_a_difficulty(self, at: int, close: int) -> bool:
        words = [token.word for token in self._tokens[at:close] if token.type == "WORD"]
        return all(
            is_listed(word, "difficulty") or found_at(scan(word), 0, "stat")[0] in _CONTROLLING for word in words
        )

    def _is_before_dice(self, at: int) -> bool:
        return self._peek(at + 1).type == "DICE" or self._peek(at + 1).word in ("sw", "thr")

    def _weapon_follows(self, at: int) -> bool:
        return any(token.type == "DICE" for token in self._tokens[at : at + 8])

    def _is_an_average(self, amount: Amount) -> bool:
        """The 7 of "Hit: 7 (1d8 + 3)"."""
        return not amount.sign and self._previous in ("NAME", "BREAK", "NUMBER", "QUANTITY")

    def _is_in_a_sentence(self) -> bool:
        words = list(takewhile(lambda tag: tag.type == "WORD", reversed(self._tags[-_LONGEST_BRACKET:])))
        is_lower = bool(words) and self._text[words[0].start].islower()
        return is_lower and any(is_listed(word.word, "prose") for word in words)

    def _is_a_bullet(self, at: int) -> bool:
        return self._peek(at).end < self._peek(at + 1).start and self._peek(at + 2).type == "WORD"

    def _is_named_after(self, at: int) -> bool:
        return any(found_at(self._tokens, at, section)[0] for section in ("stat", "skills")) and (
            self._opener == "first" or not self._tags
        )

    def _counts_things(self, value: int) -> bool:
        """ "per 3 turni"."""
        word = value + 1 + (self._peek(value).type == "SIGN")
        is_a_label = any(found_at(self._tokens, word, section)[0] for section in ("stat", "known", "heading"))
        return self._peek(word).type == "WORD" and not is_a_label and not is_listed(self._peek(word).word, "and")


def _with_spelled_values(tokens: list[Token], lang: str) -> list[Token]:
    """A number word counts only at the end of an entry: "Spadone a due mani dodici" has one number."""
    spelled = with_number_words(tokens, lang)
    for at, token in enumerate(spelled[:-1]):
        is_labelled = is_listed(spelled[at + 1].word, "and") or any(
            found_at(spelled, at + 1, section)[0] for section in ("stat", "skills")
        )
        if token.type == "NUMBER" and token.word[0].isalpha() and spelled[at + 1].type in ("WORD", "NUMBER"):
            spelled[at] = token if is_labelled else replace(token, type="WORD")
    return spelled
