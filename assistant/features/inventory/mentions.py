"""Finds the things that a free sentence speaks of, each with its count and with what is done to it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.inventory.naming import CURRENCY_SIGNS, currency, is_a_creature, meant
from assistant.features.inventory.values import Lot
from assistant.language.numbers import unit_of
from assistant.language.stems import listed
from assistant.language.stretches import Stretch, whole_text
from assistant.model.names import fold
from assistant.model.sheet import Item

VERBS = ("BID", "I_DO", "WE_DO", "YOU_DO", "ONE_DOES", "DEED")
LONGEST_NAME = 4
_LONGEST_LEAD = 3
_OF_THE_GAME = (
    "maneuver",
    "harm",
    "pool",
    "turn_word",
    "fight",
    "attack",
    "defense",
    "defend",
    "status",
    "place",
    "rest",
    "retreat",
    "sheet_word",
    "notes_word",
    "points_word",
    "modifier_noun",
    "roll_noun",
    "advantage",
    "condition",
    "undo",
    "recap",
)
_BREAKS = ("COMMA", "STOP", "COLON")


class Mention(Struct, frozen=True):
    """`words` has the count too, unless that stands `apart`: "di frecce ne ho usate 3"."""

    lot: Lot
    words: Stretch
    is_held: bool
    apart: Stretch | None = None

    @property
    def is_counted(self) -> bool:
        return self.lot.count is not None or self.lot.is_all


class Deed(Struct, frozen=True):
    kind: str
    voice: str
    words: Stretch


def deeds(text: Stretch) -> list[Deed]:
    """In order, and never one inside another: the "use" of "use up"."""
    found = [Deed(each.value, voice, text.of(each)) for voice in VERBS for each in text.each(voice)]
    found = [deed for deed in found if not _is_in_a_name(deed.words)]
    found.sort(key=lambda deed: (deed.words.start, -deed.words.end))
    found = [deed for at, deed in enumerate(found) if all(other.words.end < deed.words.end for other in found[:at])]
    # In "ne ho persi 6, segna" only the losing says which way.
    return [deed for deed in found if _says_which_way(deed, text)] or found


def _says_which_way(deed: Deed, text: Stretch) -> bool:
    """The "should have" of "should have 52 silver, and delete the rope" does."""
    following = text.after(deed.words.end).tokens
    is_a_count = [each.type for each in following[:1]] == ["NUMBER"] and deed.words.opening("OUGHT") is not None
    return is_a_count or (deed.kind != "count" and not deed.words.opening("BOOKING"))


def _is_in_a_name(words: Stretch) -> bool:
    """The "da" of "corda da 15 metri" or "arnesi da scasso", and the "smoke" of "2 smoke bombs"."""
    text, vocabulary = whole_text(words.tagged), words.tagged.words
    before, following = text.tokens[max(words.start - 1, 0)], text.tokens[words.start + 1 : words.start + 3]
    if words.opening("WEIGHING") and [each.type for each in following] == ["NUMBER", "WORD"]:
        return unit_of(following[1].word, vocabulary.lang) is not None
    if words.opening("MEANT_FOR") and words.text.isascii() and following and following[0].type == "WORD":
        return before.type == "WORD" and following[0].word not in vocabulary.unspoken | listed("SINGLE") | listed(
            "SOME"
        )
    if words.start and before.word in listed("PARTITIVE") and words.opening("I_DO") and len(before.word) > 2:
        return True  # "la mappa del passo"
    is_counted = before.type == "NUMBER" or (words.start > 0 and before.word in listed("SINGLE"))
    is_a_noun = bool(following) and following[0].type == "WORD" and not vocabulary.knows(following[0].word)
    return is_counted and is_a_noun and words.opening("DEED") is not None


def deed_of(mention: Mention, found: Sequence[Deed]) -> Deed | None:
    """The last verb before it in its clause, else the first after it, else the last of its sentence."""
    words = mention.words
    before = [each for each in found if each.words.end <= words.start]
    after = [each for each in found if each.words.start >= words.end]
    if after and after[-1].kind == "remove" and after[-1].words.end == len(words.tagged.tokens) and not after[1:]:
        return after[-1]  # "verso una fiala nella fossa, toglila"
    gap = words.tagged.tokens[before[-1].words.end : words.start] if before else []
    if before and not any(token.type in _BREAKS for token in gap):
        return before[-1]
    is_of_the_story = any(token.word in (".", "!", "?") for token in gap)
    return next(iter([*after[:1], *before[-1:] * (not is_of_the_story)]), None)


def mentions(text: Stretch, held: Sequence[Item], with_new: bool) -> list[Mention]:
    """A thing that nobody holds is known only by what stands before it, and sought only `with_new`."""
    found = [*_sums(text, held), *_known(text, held)]
    if with_new:
        taken = {at for each in found for at in range(each.words.start, each.words.end)}
        verbs = deeds(text)
        ends = {each.words.end for each in found} | {each.words.end for each in verbs}
        ends |= {each.end for each in text.each("BAG")}
        uncounted = []
        for new in _new(text, taken):
            is_fronted = any(each.words.start == new.words.end + 1 for each in verbs)  # "la chiave la prendo io"
            is_fronted = is_fronted and text.tagged.tokens[new.words.end].type not in _BREAKS
            is_fronted = is_fronted and not whole_text(text.tagged).after(new.words.end).opening("PERSON")
            if new.words.tokens[0].type == "NUMBER" or _is_listed(new.words, ends) or is_fronted:
                found.append(new)
                ends.add(new.words.end)
            elif new.words.opening("SINGLE"):
                uncounted.append(new)
        found = found or uncounted[-1:]
    found.sort(key=lambda each: each.words.start)
    sales = [each.words.end for each in deeds(text) if each.kind == "sell"] if found[1:] else []
    found = [_as_one(each) if not each.is_counted and each.words.start - 1 in sales else each for each in found]
    counted = [each for each in found if each.is_counted]
    return counted or [_with_a_free_number(each, text) for each in found[:1]]


def _as_one(mention: Mention) -> Mention:
    return replace(mention, lot=replace(mention.lot, count=1))


def _is_listed(words: Stretch, ends: set[int]) -> bool:
    """It follows the verb, or another thing and an "e" or a comma."""
    before = whole_text(words.tagged).after(max(words.start - 1, 0))
    is_joined = before.tokens[0].type == "COMMA" or before.opening("ALSO") is not None
    return words.start in ends or (is_joined and words.start - 1 in ends)


def _sums(text: Stretch, held: Sequence[Item]) -> Iterator[Mention]:
    """ "$50"."""
    for at, token in enumerate(text.tokens, text.start):
        around = text.tagged.text[max(token.start - 1, 0) : token.end + 2]
        for symbol in (each for each in CURRENCY_SIGNS if token.type == "NUMBER" and each in around):
            lead = text.tagged.tokens[max(at - 1, 0)]
            lot = Lot(symbol, token.value, sign=lead.value if lead.type == "SIGN" else 0)
            yield Mention(lot, Stretch(text.tagged, at, at + 1), bool(meant(symbol, held)))


def _known(text: Stretch, held: Sequence[Item]) -> Iterator[Mention]:
    tagged = text.tagged
    starts = {start for cue in ("owned", "money") for start, _ in tagged.cues.get(cue, ())}
    at = text.start
    while at < text.end:
        ends = range(min(at + LONGEST_NAME, text.end), at, -1) if tagged.tokens[at].start in starts else ()
        for name in (Stretch(tagged, at, end) for end in ends):
            if any(token.type in _BREAKS for token in name.tokens):
                continue
            said = " ".join(token.word for token in name.tokens)
            items = meant(said, held) if name.tokens[-1].word not in listed("PARTITIVE") else []
            items = [] if _is_a_distance(name) else items
            if (items or currency(said)) and not (currency(said) and _is_a_material(name)):
                whole = _with_its_qualifier(name, items)
                is_plain = whole == name and len(items) == 1
                yield _with_its_count(items[0].name if is_plain else whole.text, whole, bool(items) and whole == name)
                at = whole.end - 1
                break
        at += 1


def _is_a_distance(name: Stretch) -> bool:
    """The "yards" of "from 5 yards" are not the yards of rope."""
    unit = None if name.tokens[1:] else unit_of(name.tokens[0].word, name.tagged.words.lang)
    return unit is not None and unit[0] == "length"


def _is_a_material(name: Stretch) -> bool:
    """The "argento" of "chiave d'argento", and the "silver" of "the silver watch"."""
    text = whole_text(name.tagged)
    before = text.tokens[max(name.start - 2, 0) : name.start]
    if before[1:] and before[1].word in listed("PARTITIVE") and before[0].type == "WORD":
        return goes_on(text.after(name.start - 2), False) and len(before[1].word) <= 2
    is_counted = any(token.type == "NUMBER" for token in before)
    following = text.after(name.end)
    return not is_counted and bool(following) and goes_on(following, True)


def _with_its_qualifier(name: Stretch, items: Sequence[Item]) -> Stretch:
    """ "2 fire arrows" are not the arrows that are held, nor is a "pozione di volo" one "di cura"."""
    text, start, end = whole_text(name.tagged), name.start, name.end
    is_after_a_count = start > 1 and text.tokens[start - 2].type == "NUMBER"
    if is_after_a_count and not text.after(start - 1).opening("IN_A_COUNT") and goes_on(text.after(start - 1), False):
        return Stretch(name.tagged, start - 1, end)
    is_cut_short = any(listed("PARTITIVE").intersection(fold(item.name).split()[end - start :]) for item in items)
    if is_cut_short and text.after(end).opening("PARTITIVE") and goes_on(text.after(end), True):
        return Stretch(name.tagged, start, end + 2)
    return name


def _with_its_count(name: str, words: Stretch, is_held: bool) -> Mention:
    tagged, start = words.tagged, words.start
    for at in range(start - 1, max(start - 2 - _LONGEST_LEAD, -1), -1):
        token, lead = tagged.tokens[at], Stretch(tagged, at, words.end)
        if lead.opening("DOZEN"):
            return Mention(Lot(name, 12), lead, is_held)
        if token.type == "NUMBER":
            sign = tagged.tokens[at - 1] if at else token
            if sign.type == "SIGN":
                return Mention(Lot(name, token.value, sign=sign.value), Stretch(tagged, at - 1, words.end), is_held)
            return Mention(Lot(name, token.value), lead, is_held)
        if lead.opening("SINGLE") or lead.opening("ALL_OF"):
            is_all = lead.opening("ALL_OF") is not None
            return Mention(Lot(name, None if is_all else 1, is_all=is_all), lead, is_held)
        if token.word not in tagged.words.unspoken and token.word not in listed("PARTITIVE") | listed("IN_A_COUNT"):
            break
    return Mention(Lot(name), words, is_held)


def _with_a_free_number(mention: Mention, text: Stretch) -> Mention:
    numbers = [at for at, token in enumerate(text.tokens, text.start) if token.type == "NUMBER"]
    if len(numbers) != 1 or any(token.type == "DICE" for token in text.tokens):
        return mention
    [at], tokens = numbers, text.tagged.tokens
    counts_points = any(
        start == token.start for start, _ in text.tagged.cues.get("pool", ()) for token in tokens[at + 1 : at + 2]
    )
    if counts_points or (at and text.tagged.words.tag(tokens[at - 1].word) == "TARGET"):
        return mention  # "con gli arnesi, CD 15"
    sign = tokens[at - 1].value if at and tokens[at - 1].type == "SIGN" else 0
    if sign and text.after(at + 1).opening("PURPOSE"):
        return mention  # "+2 for the rope"
    lot = Lot(mention.lot.name, tokens[at].value, sign=sign)
    return Mention(lot, mention.words, mention.is_held, Stretch(text.tagged, at, at + 1))


def _new(text: Stretch, taken: set[int]) -> Iterator[Mention]:
    tagged = text.tagged
    for at, token in enumerate(text.tokens, text.start):
        lead = text.after(at).opening("SINGLE") or text.after(at).opening("SOME")
        single = lead or token.word in tagged.words.unspoken
        is_of_dice = token.type == "NUMBER" and [each.type for each in tagged.tokens[max(at - 2, 0) : at]] == [
            "DICE",
            "SIGN",
        ]
        if at in taken or is_of_dice or not (single or token.type == "NUMBER"):
            continue
        start = end = lead.end if lead else at + 1
        while (
            end < min(text.end, start + LONGEST_NAME)
            and end not in taken
            and goes_on(text.after(end), end > start and not follows_an_of(text, end))
        ):
            end += 1
        end = past_its_mark(text, end) if end > start else end
        name = Stretch(tagged, start, end)
        # "Prendo la mira" and "I take the lead" name no thing.
        is_a_term = single and not lead and name and is_of_the_game(name)
        if name and not is_a_term:
            yield Mention(Lot(name.text, 1 if single else token.value), Stretch(tagged, at, end), False)


def past_its_mark(text: Stretch, end: int) -> int:
    """Where a name ends that may go on as "l'anello col corvo" does."""
    mark = text.after(end).opening("BEARING")
    rest = text.after(mark.end) if mark else text.after(text.end)
    rest = rest.after(rest.start + 1) if rest and rest.tokens[0].word in rest.tagged.words.unspoken else rest
    is_a_mark = bool(rest) and goes_on(rest, False) and all(token.type != "NUMBER" for token in rest.tokens)
    return rest.start + 1 if is_a_mark else end


def is_of_the_game(name: Stretch) -> bool:
    start = name.tokens[0].start
    spans = (name.tagged.cues.get(cue, ()) for cue in _OF_THE_GAME)
    return any(first <= start < last for each in spans for first, last in each)


def goes_on(rest: Stretch, has_begun: bool) -> bool:
    """Whether the first word is part of a thing's name: no word of the rules, and nothing that follows a name."""
    first, words = rest.tokens[0], rest.tagged.words
    if has_begun and first.word in listed("PARTITIVE"):
        return bool(rest.after(rest.start + 1)) and goes_on(rest.after(rest.start + 1), False)
    tags = ("", "WORD", "SKILL", "STAT", *["UNIT"] * (first.word in listed("NO_MEASURE")))
    is_plain = first.type == "WORD" and words.tag(first.word) in tags
    is_plain = is_plain and not is_a_creature(first.word, rest.tagged.context)
    is_a_verb = any(map(rest.opening, VERBS)) and not _is_in_a_name(rest)
    is_any_one = rest.start > 0 and rest.tagged.tokens[rest.start - 1].word in listed("SINGLE")
    is_a_bag = rest.opening("BAG") and not (is_any_one or (has_begun and rest.opening("ALSO_A_THING")))
    is_other = is_a_verb or is_a_bag or any(map(rest.opening, ("PERSON", "STASH", "PARTY", "WITHIN", "NO_THING")))
    is_a_unit = unit_of(first.word, words.lang) and not rest.after(rest.start + 1).opening("PARTITIVE")
    return is_plain and not (is_other or is_a_unit or (has_begun and first.word in words.common))


def follows_an_of(text: Stretch, at: int) -> bool:
    return text.tagged.tokens[at - 1].word in listed("PARTITIVE")
