"""Reads a sentence that adds to a sheet: "Brunilde ha una spada 2d taglio, scudo medio e cotta di maglia RD 4"."""

from collections.abc import Iterator

from assistant.features.sheets.block.proficiency import proficient_in
from assistant.features.sheets.block.words import found_at
from assistant.features.sheets.outfits import Outfit, outfit_in, past_the_lead
from assistant.features.sheets.values import WriteSheet
from assistant.language.frames import Candidate, Frame, addressed_only
from assistant.language.phrase import Phrase, is_firm
from assistant.language.scanner import scan
from assistant.model.sheet import Sheet

_NO_ADDITION = ("undo", "turn_word", "experience", "points_word", "supposing", "explaining", "spell_slot", "odds")
_MOST_SENTENCES_BEFORE = 2


def _owner(phrase: Phrase) -> Sheet | None:
    names = [each for each in phrase.of("CHARACTER") if not phrase.marks(each, "calling")]
    if len({each.value for each in names}) > 1 or any(map(is_firm, phrase.of("ROLL"))) or phrase.has(*_NO_ADDITION):
        return None
    who = names[0].value if names else ""
    may_write = not who or phrase.context.is_gm or phrase.context.standing(who) == "own"
    return phrase.context.sheet_of(who) if may_write else None


def _list_start(phrase: Phrase) -> int | None:
    """In characters: after a verb of having or adding, and the owner's name."""
    tokens, names = scan(phrase.text), phrase.of("CHARACTER")[:1]
    stops = [at + 1 for at, each in enumerate(tokens) if each.type in ("STOP", "COMMA")]
    for start in (0, *stops[:_MOST_SENTENCES_BEFORE]):
        at = past_the_lead(tokens, start)
        if at < len(tokens) and any(each.start <= tokens[at].start < each.end for each in names):
            at = past_the_lead(tokens, sum(each.start < names[0].end for each in tokens))
        if at < len(tokens) and any(found_at(tokens, each, "cues", "outfitting")[0] for each in range(start, at)):
            is_all = all(each.type not in ("NUMBER", "DICE") for each in tokens[:start])
            return tokens[at - 1].end if is_all else None
    return None


def _additions(phrase: Phrase) -> Iterator[Candidate]:
    sheet, start = _owner(phrase), _list_start(phrase)
    if sheet is None or start is None or ("?" in phrase.text[start:] and not phrase.has("requesting")):
        return
    last = phrase.chunks[-1]
    end = phrase.before(last).start if last.type == "CHARACTER" and last.start > start else len(phrase.text)
    outfit = outfit_in(phrase.text[start:end], sheet, phrase.words.lang)
    if _is_plain(outfit, phrase):
        yield Candidate("change.entries", WriteSheet(outfit.values, unread=outfit.unread), phrase.chunks)


def _is_plain(outfit: Outfit, phrase: Phrase) -> bool:
    """ "Ho Furtività 12" may lead up to a roll, and "ho 7 PF" says what is left."""
    values = outfit.values
    if not outfit.entries or not values.attributes.keys().isdisjoint(("hp", "fp")) or values.load:
        return False
    if any(map(str.isdecimal, "".join(outfit.unread))) and outfit.entries < 2:
        return False
    if values.weapons:
        is_of_a_blow = phrase.has("healing", "lose") and not phrase.has("part:weapons", "harm_type")
        return not is_of_a_blow and (phrase.has("part:weapons", "harm_type") or values.weapons[0].level is not None)
    if values.advantages or "db" in values.attributes or outfit.entries > 1:
        return not outfit.unread or outfit.entries > 1
    is_added = phrase.holds("CHARACTER") or phrase.has("learn", "sheet_word") or bool(values.items)
    return is_added and not outfit.unread


def _proficiencies(phrase: Phrase) -> Iterator[Candidate]:
    """ "Brom è competente in Atletica e Percezione"."""
    sheet = _owner(phrase)
    if sheet and sheet.system == "d20" and not (phrase.asks or phrase.holds("NUMBER", "MODIFIER", "DICE")):
        names = [phrase.quote(each) for each in phrase.of("SKILL")]
        traits = tuple(filter(None, (proficient_in(name, sheet, phrase.has("saving")) for name in names)))
        if traits and len(traits) == len(names) and phrase.is_stated(phrase.of("SKILL")[0]):
            yield Candidate("change.entries", WriteSheet(Sheet(sheet.name, "d20", traits=traits)), phrase.chunks)


FRAMES = [
    Frame("change.entries", "proficient SKILL", _proficiencies, addressed_only, is_exact=True),
    Frame(
        "change.entries",
        "outfitting DICE | outfitting SKILL | outfitting stat | outfitting advantage_name",
        _additions,
        addressed_only,
        is_exact=True,
    ),
]
