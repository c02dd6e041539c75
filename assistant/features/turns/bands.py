"""Foes that come by the number: "2 goblin", "un altro goblin". Finds them in a message, and makes those that lack."""

from msgspec.structs import replace

from assistant.features.sheets.values import CopySheet
from assistant.features.turns.values import Band
from assistant.language.stretches import Stretch, whole_text
from assistant.language.tagger import Tagged
from assistant.model.context import Context
from assistant.model.names import fold, is_form_of, kind_of
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import band_called, find_character
from assistant.play.hiding import require_in_play
from assistant.play.undo import save
from assistant.rules.footing import FALLEN

_LARGEST_BAND = 30
_TIMES = ("x", "×")


def npc_kinds(context: Context) -> list[str]:
    kinds = {kind_of(key) or key: name for key, name in context.characters.items()}
    return [kind for kind, name in kinds.items() if context.standing(name) == "npc"]


def bands_in(tagged: Tagged) -> list[tuple[Band, Stretch]]:
    """Of the kinds that the table has an NPC of."""
    text, context = whole_text(tagged), tagged.context
    found: list[tuple[Band, Stretch]] = []
    for at, token in enumerate(text.tokens):
        more = text.after(at).opening("FURTHER")
        is_a_count = token.type == "NUMBER" and isinstance(token.value, int) and 0 < token.value <= _LARGEST_BAND
        if not (is_a_count or more) or any(words.start <= at < words.end for _, words in found):
            continue
        start = more.end if more and not is_a_count else at + 1
        count = token.value if is_a_count else 1
        if further := text.after(start).opening("FURTHER"):
            start = further.end
        elif more and start < text.end and isinstance(text.tokens[start].value, int):
            count, start = text.tokens[start].value, start + 1
        for kind in npc_kinds(context):
            if end := _end_of_kind(text.after(start), kind, context):
                found.append((Band(kind, count), Stretch(tagged, at, end)))
                break
        else:
            found += _multiplied(text, at, context) if is_a_count else []
    return found


def _end_of_kind(text: Stretch, kind: str, context: Context) -> int:
    """Its first word will do, if no other kind has it. 0 if the text does not begin with it."""
    words, own = [each.word for each in text.tokens], kind.split()
    if is_form_of(" ".join(words[: len(own)]), kind):
        return text.start + len(own)
    is_its_own = own[1:] and sum(each.split()[0] == own[0] for each in npc_kinds(context)) == 1
    return text.start + 1 if is_its_own and words and words[0] != own[0] and is_form_of(words[0], own[0]) else 0


def _multiplied(text: Stretch, at: int, context: Context) -> list[tuple[Band, Stretch]]:
    """ "Scheletro x2"."""
    for kind in npc_kinds(context) if at > 1 and text.tokens[at - 1].word in _TIMES else ():
        start = at - 1 - len(kind.split())
        if start >= 0 and _end_of_kind(text.after(start), kind, context) == at - 1:
            return [(Band(kind, text.tokens[at].value), Stretch(text.tagged, start, at + 1))]
    return []


def mustered(band: Band, present: set[int | None], exchange: Exchange) -> list[Character]:
    """That many who are not yet in the fight. An NPC with no number becomes the first of its kind."""
    members = band_called(band.kind, exchange) or list(filter(None, [find_character(band.kind, exchange)]))
    free = [each for each in members if each.id not in present and not each.sheet.is_(*FALLEN)]
    if members and len(free) < band.count:
        model = members[0]
        require_in_play(model)
        first = f"{model.sheet.name} 1"
        if not kind_of(fold(model.sheet.name)) and find_character(first, exchange) in (None, model):
            save(exchange, (model, model := replace(model, sheet=replace(model.sheet, name=first))))
        copied = exchange.perform(CopySheet(band.count - len(free), who=model.sheet.name))
        if copied.intent != "sheet":
            raise Refusal(copied)
        members = band_called(band.kind, exchange)
        free = [each for each in members if each.id not in present and not each.sheet.is_(*FALLEN)]
    return free[: band.count]
